<!-- Memories that are tied to the open one, such as its replacement. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Section from "../controls/Section.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { live } from "../state/changes.svelte";
  import StateBadge from "./StateBadge.svelte";

  let { title, ids }: { title: string; ids: string[] } = $props();
  const linked = live(() => Promise.all(ids.map(api.memoryDetail)));

  // After a change to the vault, the new ids arrive later than the change itself.
  $effect(() => {
    if (ids.length > 0) void linked.restart();
  });
</script>

{#if ids.length > 0}
  <Section {title}>
    <ErrorNotice error={linked.error} onretry={() => linked.refresh()} />
    {#each linked.value ?? [] as { memory } (memory.id)}
      <button type="button" onclick={() => (navigation.memoryId = memory.id)}>
        <span class="words">{memory.memory}</span>
        <StateBadge state={memory.state} />
      </button>
    {/each}
  </Section>
{/if}

<style>
  button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--ground-quiet);
  }
</style>

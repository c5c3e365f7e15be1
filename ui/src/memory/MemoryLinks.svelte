<!-- Memories that are tied to the open one, such as its replacement. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import Section from "../controls/Section.svelte";
  import { navigation } from "../state/navigation.svelte";
  import LinkCard from "./LinkCard.svelte";
  import StateBadge from "./StateBadge.svelte";

  let { title, testid, memories }: { title: string; testid: string; memories: Memory[] } = $props();
</script>

{#if memories.length > 0}
  <Section {title}>
    {#each memories as { id, memory, state } (id)}
      <LinkCard {testid} onclick={() => (navigation.memoryId = id)}>
        <span class="words">{memory}</span>
        <StateBadge {state} />
      </LinkCard>
    {/each}
  </Section>
{/if}

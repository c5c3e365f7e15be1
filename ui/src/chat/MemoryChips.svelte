<!-- The memories under a turn, each one a way to its detail. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { navigation } from "../shell/navigation.svelte";

  let { label, testid, memories }: { label: string; testid: string; memories: Memory[] } = $props();
</script>

{#if memories.length > 0}
  <div class="chips" role="group" aria-label={label}>
    <span class="note" aria-hidden="true">{label}</span>
    {#each memories as memory (memory.id)}
      <button
        type="button"
        data-testid={testid}
        class={["chip", { believed: isBelieved(memory.state) }]}
        onclick={() => (navigation.memoryId = memory.id)}
      >
        <span class="words">{memory.memory}</span>
        {#if !isBelieved(memory.state)}<StateBadge state={memory.state} />{/if}
      </button>
    {/each}
  </div>
{/if}

<style>
  .believed:not(:hover) {
    border-color: transparent;
  }

  .believed {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>

<!-- The memories under a turn, each one a way to its detail. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { navigation } from "../shell/navigation.svelte";

  let { label, testid, memories }: { label: string; testid: string; memories: Memory[] } = $props();
</script>

{#if memories.length > 0}
  <div role="group" aria-label={label}>
    <span class="note" aria-hidden="true">{label}</span>
    {#each memories as memory (memory.id)}
      <button
        type="button"
        data-testid={testid}
        class={{ believed: isBelieved(memory.state) }}
        onclick={() => (navigation.memoryId = memory.id)}
      >
        <span class="words">{memory.memory}</span>
        {#if !isBelieved(memory.state)}<StateBadge state={memory.state} />{/if}
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: var(--chips-side, flex-start);
    gap: 0.375rem;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 3px var(--space-2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    color: var(--text-quiet);
    font-size: var(--size-small);
  }

  .believed {
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }

  button:hover {
    border-color: currentColor;
  }
</style>

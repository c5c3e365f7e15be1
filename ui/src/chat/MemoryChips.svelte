<!-- The memories under a turn, each one a way to its detail. -->
<script lang="ts">
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { Memory } from "../bindings";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { navigation } from "../shell/navigation.svelte";

  interface Props {
    label: string;
    testid: string;
    memories: Memory[];
    undoOf?: (memory: Memory) => (() => void) | undefined;
  }

  let { label, testid, memories, undoOf }: Props = $props();
</script>

{#if memories.length > 0}
  <div class="chips" role="group" aria-label={label}>
    <span class="note" aria-hidden="true">{label}</span>
    {#each memories as memory (memory.id)}
      {const undo = $derived(undoOf?.(memory))}
      <div class={["chip", { believed: isBelieved(memory.state) }]}>
        <button
          type="button"
          class="open"
          data-testid={testid}
          onclick={() => (navigation.memoryId = memory.id)}
        >
          <span class="words">{memory.memory}</span>
          {#if !isBelieved(memory.state)}<StateBadge state={memory.state} />{/if}
        </button>
        {#if undo}
          <button
            type="button"
            class="undo"
            data-testid="unlearn"
            aria-label="Undo: {memory.memory}"
            title="Undo: do not remember this"
            onclick={undo}
          >
            <Undo size={13} />
          </button>
        {/if}
      </div>
    {/each}
  </div>
{/if}

<style>
  .chip {
    align-items: stretch;
    gap: 0;
    padding: 0;
  }

  .believed:not(:hover) {
    border-color: transparent;
  }

  .believed {
    background: var(--accent-soft);
    color: var(--accent);
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 3px var(--space-2);
    border-radius: inherit;
  }

  .undo {
    border-left: 1px solid var(--ground);
    border-radius: 0 6px 6px 0;
  }

  .undo:hover {
    color: var(--text);
  }
</style>

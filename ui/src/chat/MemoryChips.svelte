<!-- The memories under a turn, each one a way to its detail. -->
<script lang="ts">
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { Memory } from "../bindings";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { navigation } from "../state/navigation.svelte";

  /** Every reply is given the pinned memories too, which would crowd the conversation. */
  const FEW = 4;

  interface Props {
    label: string;
    testid: string;
    memories: Memory[];
    /** Makes the believed ones stand out. */
    tinted?: boolean;
    undoOf?: (memory: Memory) => (() => void) | undefined;
  }

  let { label, testid, memories, tinted = false, undoOf }: Props = $props();
  let unfolded = $state(false);
  const shown = $derived(
    unfolded || memories.length <= FEW + 1 ? memories : memories.slice(0, FEW),
  );
</script>

{#if memories.length > 0}
  <div class="chips" role="group" aria-label={label}>
    <span class="note" aria-hidden="true">{label}</span>
    {#each shown as memory (memory.id)}
      {const undo = $derived(undoOf?.(memory))}
      <div class={["chip", { tinted: tinted && isBelieved(memory.state) }]}>
        <button
          type="button"
          class="open"
          data-testid={testid}
          onclick={(event) => event.detail < 2 && (navigation.memoryId = memory.id)}
        >
          <span class="words">{memory.memory}</span>
          {#if !isBelieved(memory.state)}<StateBadge state={memory.state} />{/if}
        </button>
        {#if undo}
          <!-- The second half of a double click may land on the chip that has taken its place. -->
          <button
            type="button"
            class="undo"
            data-testid="unlearn"
            aria-label="Undo: {memory.memory}"
            title="Undo: do not remember this"
            onclick={(event) => event.detail < 2 && undo()}
          >
            <Undo size={13} />
          </button>
        {/if}
      </div>
    {/each}
    {#if memories.length > FEW + 1}
      <button
        type="button"
        class="note more"
        aria-expanded={unfolded}
        onclick={() => (unfolded = !unfolded)}
      >
        {unfolded ? "Fewer" : `${memories.length - FEW} more`}
      </button>
    {/if}
  </div>
{/if}

<style>
  .chip {
    align-items: stretch;
    gap: 0;
    padding: 0;
  }

  .tinted:not(:hover) {
    border-color: transparent;
  }

  .tinted {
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
    border-left: 1px solid var(--line);
    border-radius: 0 6px 6px 0;
  }

  .tinted .undo {
    border-color: var(--ground);
  }

  .more:hover,
  .undo:hover {
    color: var(--text);
  }
</style>

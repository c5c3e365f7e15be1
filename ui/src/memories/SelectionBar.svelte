<!-- What can be done to all the ticked memories at once. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import IconButton from "../controls/IconButton.svelte";
  import { withShortcut } from "../controls/shortcut";
  import ActionButton from "../memory/ActionButton.svelte";
  import { act, actionsFor, expire, type Target } from "../memory/actions";
  import ExpireButton from "../memory/ExpireButton.svelte";
  import { isBelieved } from "../memory/states";
  import type { Cursor } from "./cursor.svelte";

  interface Props {
    cursor: Cursor;
    /** How many the list has. */
    count: number;
    /** The bar is about to go, and the focus needs another place. */
    onleave: () => void;
  }

  let { cursor, count, onleave }: Props = $props();
  const { targets, size, full } = $derived(cursor.selection);

  async function run(work: (targets: Target[]) => Promise<void>) {
    await cursor.run(work);
    onleave();
  }

  function untick() {
    onleave();
    cursor.untick();
  }

  function tickAll() {
    void cursor.tickAll();
    onleave();
  }
</script>

<div class="buttons" role="group" aria-label="Selected memories" data-testid="selection">
  <IconButton
    label="Clear the selection"
    icon={X}
    title="Clear the selection (Esc)"
    onclick={untick}
  />
  <p role="status" data-testid="selection-count">
    {size.toLocaleString()} selected{#if full && size < count}<span class="quiet">
        , the most at one time
      </span>{/if}
  </p>
  {#if size < count && !full}
    <button
      type="button"
      class="button plain"
      data-testid="select-all"
      title={withShortcut("Select all", "Mod+A")}
      onclick={tickAll}
    >
      Select all
    </button>
  {/if}
  <div class="buttons actions">
    {#each actionsFor(targets) as action (action.key)}
      <ActionButton
        name={action.name}
        icon={action.icon}
        key={action.key}
        data-testid="selection-{action.decision}"
        onclick={() => run((all) => act(action, all))}
      />
    {/each}
    {#if targets.every(({ state }) => isBelieved(state))}
      <ExpireButton
        testid="selection-expire"
        onchoose={(date) => run((all) => expire(all, date))}
      />
    {/if}
  </div>
</div>

<style>
  .buttons {
    gap: var(--space-1);
    font-size: var(--size-control);
  }

  .buttons > :global(.plain) {
    min-height: 1.75rem;
  }

  p {
    font-weight: 500;
    font-variant-numeric: tabular-nums;
  }

  .actions {
    margin-left: auto;
  }
</style>

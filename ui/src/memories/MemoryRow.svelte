<!-- One memory in the list, above the words that it came from. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Pin from "@lucide/svelte/icons/pin";
  import type { Listed } from "../bindings";
  import { formatRecent } from "../calendar/format";
  import { CATEGORY_NAMES } from "../memory/categories";
  import { nameSource } from "../memory/origins";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isPinned } from "../memory/states";
  import { navigation } from "../state/navigation.svelte";

  interface Props {
    row: Listed;
    id: string;
    position: number;
    count: number;
    /** Found by its meaning, not by its words. */
    similar: boolean;
    /** Under the cursor. */
    current: boolean;
    ticked: boolean;
    /** Some row is ticked, so every row shows its box. */
    ticking: boolean;
    onpick: (event: MouseEvent, onBox: boolean) => void;
  }

  let { row, id, position, count, similar, current, ticked, ticking, onpick }: Props = $props();
  const { memory, mentioned_at, provenance } = $derived(row);
  const source = $derived(memory.sources[0]);
  const category = $derived(memory.categories[0]);
  let box: HTMLElement;
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (The list holds the focus and takes the keys.) -->
<div
  {id}
  class={["row", { current, ticking, open: navigation.memoryId === memory.id }]}
  role="option"
  data-testid="memory-row"
  aria-selected={ticked}
  aria-posinset={position}
  aria-setsize={count}
  onclick={(event) => onpick(event, event.composedPath().includes(box))}
>
  <span
    class="tick"
    title="Select (X)"
    aria-hidden="true"
    data-testid="memory-tick"
    bind:this={box}
  >
    <span>
      {#if ticked}<Check size={11} strokeWidth={3} />{/if}
    </span>
  </span>
  <span class="line">
    <!-- WebKit's driver reads no text straight from an element that clips, hence the inner one. -->
    <span class="one-line text" dir="auto">
      <span data-testid="memory-text">{memory.memory}</span>
    </span>
    {#if isPinned(memory)}
      <span
        class="sign"
        role="img"
        aria-label="Pinned"
        title="Pinned: given to every chat"
        data-testid="pinned"
      >
        <Pin size={13} />
      </span>
    {/if}
    {#if row.expired || row.lapsed}
      <StateBadge state={memory.state} expired={row.expired} lapsed={row.lapsed} />
    {:else if memory.state === "confirmed"}
      <span
        class="sign"
        role="img"
        aria-label="Confirmed"
        title="Confirmed"
        data-testid="confirmed"
      >
        <Check size={13} />
      </span>
    {/if}
  </span>
  <time class="note" datetime={mentioned_at} title="Last mentioned">
    <span class="spoken-only">Last mentioned</span>
    {formatRecent(mentioned_at)}
  </time>
  <span class="note one-line">
    {#if similar}<span class="done">Similar meaning ·</span>{/if}
    {#if provenance || !source}
      <bdi data-testid="memory-source">{nameSource(row)}</bdi>
      {source ? "·" : ""}
    {/if}
    {#if source}<q dir="auto" data-testid="memory-quote">{source.quote}</q>{/if}
  </span>
  <span class="note category">{category && CATEGORY_NAMES[category]}</span>
</div>

<style>
  .row {
    display: grid;
    padding-left: var(--space-1);
    grid-template-columns: 2.5rem minmax(0, 1fr) auto;
    align-content: center;
    align-items: baseline;
    height: calc(100% - 1px);
    padding-right: var(--space-4);
    border-radius: var(--radius);
    cursor: pointer;
  }

  .row:hover {
    background: var(--ground-quiet);
  }

  .row.open {
    background: var(--ground-hover);
  }

  .row[aria-selected="true"] {
    background: var(--accent-soft);
  }

  .current {
    outline: 1.5px solid var(--cursor-ring, transparent);
    outline-offset: -1.5px;
    --box: var(--cursor-ring);
  }

  .tick {
    display: grid;
    grid-row: 1 / 3;
    place-self: stretch;
    place-items: center;
  }

  .tick > span {
    display: grid;
    place-items: center;
    width: 15px;
    height: 15px;
    border: 1px solid var(--box, var(--line));
    border-radius: 4px;
  }

  /* Until then the boxes are faint, or this would look like a list of chores. */
  .row:hover,
  .ticking {
    --box: var(--text-quiet);
  }

  [aria-selected="true"] .tick > span {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-solid);
  }

  .line {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  .text {
    font-weight: 500;
  }

  .sign {
    display: flex;
    color: var(--accent);
  }

  time,
  .category {
    justify-self: end;
    padding-left: var(--space-4);
  }

  @container screen (max-width: 28rem) {
    .row {
      grid-template-columns: 2rem minmax(0, 1fr) auto;
      padding-right: var(--space-2);
    }

    .line {
      grid-column: 2 / 4;
    }

    time {
      grid-area: 2 / 3;
    }

    .category {
      display: none;
    }
  }
</style>

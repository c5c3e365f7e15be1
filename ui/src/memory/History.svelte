<!-- Every change to a memory, oldest first: what changed, who changed it, and when. -->
<script lang="ts">
  import type { Event } from "../bindings";
  import { formatMoment } from "../calendar/format";
  import Section from "../controls/Section.svelte";
  import { difference } from "./difference";
  import { describe, otherChanges } from "./events";

  const TAGS = { kept: "span", removed: "del", added: "ins" };

  interface Props {
    events: Event[];
    /** The place of the event that Undo is offered for. */
    undoable: number | null;
    onundo: () => void;
  }

  let { events, undoable, onundo }: Props = $props();
</script>

<Section title="History">
  <ol>
    {#each events as event, index (index)}
      {const { at, before, after } = $derived(event)}
      <li data-testid="history-entry">
        <p class="what">
          <span>{describe(event)}</span>
          <time class="note" datetime={at}>{formatMoment(at)}</time>
        </p>
        {#if before?.memory !== after.memory}
          <p class="words quiet">
            {#each difference(before?.memory ?? after.memory, after.memory) as { kind, text }, place (place)}
              <svelte:element this={TAGS[kind]}>{text}</svelte:element>
            {/each}
          </p>
        {/if}
        {#each otherChanges(event) as change (change)}<p class="quiet">{change}</p>{/each}
        {#if index === undoable}
          <button type="button" class="text-button" data-testid="undo-update" onclick={onundo}>
            Undo this update
          </button>
        {/if}
      </li>
    {/each}
  </ol>
</Section>

<style>
  li {
    position: relative;
    margin-left: 3px;
    padding: 0 0 var(--space-3) var(--space-4);
    font-size: var(--size-control);
  }

  li::before,
  li:not(:last-child)::after {
    position: absolute;
    background: var(--line-strong);
    content: "";
  }

  li::before {
    top: 6px;
    left: -3px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
  }

  li:not(:last-child)::after {
    top: 17px;
    bottom: -2px;
    left: 0;
    width: 1px;
  }

  .what {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    column-gap: var(--space-2);
  }

  li :global(:is(del, ins)) {
    padding: 0 2px;
    border-radius: 3px;
  }

  li :global(del) {
    background: var(--danger-soft);
    color: var(--danger);
  }

  li :global(ins) {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>

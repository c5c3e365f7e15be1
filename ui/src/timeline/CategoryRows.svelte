<!-- The facts of one category, and the way to those that there is no room for. -->
<script lang="ts">
  import type { Clock, SpanGroup } from "../bindings";
  import { CATEGORY_NAMES } from "../memory/categories";
  import type { Axis } from "./axis";
  import { layOut } from "./layout";
  import SpanRow from "./SpanRow.svelte";

  interface Props {
    group: SpanGroup;
    axis: Axis;
    clock: Clock;
    /** Left out where no more of the category can be shown. */
    onmore?: () => void;
  }

  let { group, axis, clock, onmore }: Props = $props();
  const name = $derived(group.category ? CATEGORY_NAMES[group.category] : "Other");
  const bars = $derived(layOut(group.spans, axis));
  const rest = $derived((group.total - bars.length).toLocaleString());
</script>

<h2>
  {name}
  <span class="note">{group.holding.toLocaleString()} of {group.total.toLocaleString()}</span>
</h2>
<ul aria-label={name}>
  {#each bars as bar (bar.span.id)}<li><SpanRow {bar} {clock} /></li>{/each}
</ul>
{#if group.total > bars.length}
  <p class="note">
    {#if onmore}
      <button type="button" class="text-button" data-testid="timeline-more" onclick={onmore}>
        {rest} more in {name}
      </button>
    {:else}
      {rest} more. Move the slider or search to see them.
    {/if}
  </p>
{/if}

<style>
  h2 {
    padding: var(--space-4) var(--edge) var(--space-1);
    font-size: var(--size-control);
  }

  span {
    margin-left: var(--space-1);
    font-weight: 400;
    font-variant-numeric: tabular-nums;
  }

  p {
    padding: 0 var(--edge);
  }

  button {
    min-height: 1.5rem;
  }
</style>

<!-- The picture: the chosen day and its slider on top, and beneath them the facts by category. -->
<script lang="ts">
  import type { Category } from "../bindings";
  import { firstDay, toPeriod, type Day } from "../calendar/days";
  import { formatStated } from "../calendar/format";
  import { roving } from "../controls/roving";
  import { formatCount } from "../text/amounts";
  import { percentOf, ticksOf, type Axis } from "./axis";
  import CategoryRows from "./CategoryRows.svelte";
  import DayButton from "./DayButton.svelte";
  import { describeCount } from "./describe";
  import type { Picture } from "./picture";
  import Scrubber from "./Scrubber.svelte";

  interface Props {
    picture: Picture;
    axis: Axis;
    day: Day;
    today: Day;
    onchoose: (day: Day) => void;
    ontype: (day: Day) => void;
    oncategory: (category: Category) => void;
  }

  const TICK_WIDTH = 64;

  let { picture, axis, day, today, onchoose, ontype, oncategory }: Props = $props();
  let trackWidth = $state(0);

  const { question, groups, months } = $derived(picture);
  const { clock } = $derived(question);
  const ticks = $derived(ticksOf(axis, Math.max(2, trackWidth / TICK_WIDTH)));
  const date = $derived(formatStated(toPeriod(day)));
  const holding = $derived(groups.reduce((sum, group) => sum + group.holding, 0));
  const upcoming = $derived(groups.reduce((sum, group) => sum + group.upcoming, 0));
  const daysAhead = $derived(question.day === null ? 0 : firstDay(question.day) - today);
  const narrowed = $derived(question.words !== "" || question.category !== null);
</script>

<div class="chart">
  <div class="head">
    <div class="reading">
      <div class="date">
        <DayButton {day} latest={clock === "known" ? today : Infinity} onchoose={ontype} />
        <button
          type="button"
          class="chip"
          data-testid="timeline-today"
          aria-pressed={day === today}
          onclick={() => onchoose(today)}
        >
          Today
        </button>
      </div>
      <p class="note" role="status" data-testid="timeline-count">
        {describeCount(holding, clock, daysAhead)}{upcoming > 0
          ? ` · ${formatCount(upcoming, "plan")} upcoming`
          : ""}
      </p>
    </div>
    <div bind:clientWidth={trackWidth}>
      <Scrubber
        {axis}
        {ticks}
        {months}
        {day}
        latest={clock === "known" ? today : axis.to}
        label={clock === "known" ? "Known on" : "True on"}
        spokenDay={date}
        {onchoose}
      />
    </div>
  </div>

  <div class="body" {@attach roving}>
    {#if groups.length > 0}
      <div class="lines" aria-hidden="true">
        {#each ticks as { at } (at)}<span style:left="{at}%"></span>{/each}
        <span class={["cursor", clock]} style:left="{percentOf(axis, day)}%"></span>
      </div>
    {/if}
    {#each groups as group (group.category)}
      {const { category } = $derived(group)}
      <CategoryRows
        {group}
        {axis}
        {clock}
        onmore={category && !question.category ? () => oncategory(category) : undefined}
      />
    {:else}
      <p class="nothing quiet" data-testid="timeline-nothing">
        {#if narrowed}
          No fact matches{clock === "known" ? " among those known by then" : ""}.
        {:else}
          Rosemary had learned nothing by then. Move the slider to a later day.
        {/if}
      </p>
    {/each}
  </div>
</div>

<style>
  .chart {
    --edge: var(--space-5);
    --words: min(42cqw, 30rem);
    --row: 1.75rem;
    --leader: block;
    --dates-shift: -0.9375rem;
    --row-grid: 100% / var(--words) minmax(0, 1fr);
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
  }

  .head {
    position: sticky;
    top: 0;
    z-index: 4;
    display: grid;
    grid-template: 4.25rem / var(--words) minmax(0, 1fr);
    padding: var(--space-2) var(--edge) 0;
    border-bottom: 1px solid var(--line);
    background: var(--ground);
  }

  .reading {
    align-self: center;
  }

  .date {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  .chip {
    padding-block: 2px;
    font-weight: 500;
  }

  .chip[aria-pressed="true"] {
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }

  .body {
    position: relative;
    flex: 1;
    padding-bottom: var(--space-5);
  }

  .lines {
    position: absolute;
    inset: 0 var(--edge) 0 calc(var(--edge) + var(--words));
    pointer-events: none;
  }

  .lines span {
    position: absolute;
    inset-block: 0;
    border-left: 1px solid var(--line);
  }

  .lines .cursor {
    z-index: 1;
    border-color: var(--accent);
  }

  /* What lay ahead of that day was not yet known. */
  .cursor.known {
    right: -1px;
    background: color-mix(in srgb, var(--ground) 70%, transparent);
  }

  .nothing {
    padding: var(--space-6) var(--edge);
    text-align: center;
  }

  /* No room for two columns: each fact's words go above its bar. */
  @container screen (max-width: 36rem) {
    .chart {
      --words: 0px;
      --row: 2.5rem;
      --leader: none;
      --dates-shift: 0.25rem;
      --row-grid: 1.5rem 0.75rem / minmax(0, 1fr);
    }

    .head {
      grid-template: auto 3rem / minmax(0, 1fr);
      gap: var(--space-1);
    }

    .reading {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: space-between;
    }

    .lines span:not(.cursor) {
      display: none;
    }
  }
</style>

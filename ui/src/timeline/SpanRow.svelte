<!-- One fact: its words, when it was true, happened or is planned for, and a line to the fact that replaced it. -->
<script lang="ts">
  import type { Clock } from "../bindings";
  import { navigation } from "../state/navigation.svelte";
  import { describeDates, describeStanding } from "./describe";
  import type { Bar } from "./layout";

  let { bar, clock }: { bar: Bar; clock: Clock } = $props();
  const { span, shape, left, right, openLeft, openRight, off, learned, next } = $derived(bar);
  const dates = $derived(describeDates(span));
</script>

<button
  type="button"
  class={{ holds: span.holds, upcoming: span.upcoming }}
  data-testid={span.holds ? "span-holding" : "span-other"}
  aria-current={navigation.memoryId === span.id}
  onclick={() => (navigation.memoryId = span.id)}
>
  <span class="text">
    <span class="one-line" dir="auto" title={span.memory}>{span.memory}</span>
    {#if span.upcoming}<span class="tag" aria-hidden="true" data-testid="upcoming">
        Upcoming
      </span>{/if}
  </span>
  <span class="spoken-only">
    {dates}. {describeStanding(span, clock)}
    {#if next}Replaced by: {next.span.memory}{/if}
  </span>
  <span class="track" aria-hidden="true" style:--left="{off ? 0 : left}%">
    {#if next && !off}
      <span
        class="link"
        style:left="{Math.min(right, next.at)}%"
        style:right="{100 - next.at}%"
        style:--rows={next.rows}
      ></span>
    {/if}
    {#if off}
      <span class={["off note one-line", off]}>
        {off === "before" ? `← ${dates}` : `${dates} →`}
      </span>
    {:else}
      <span
        class={shape === "state"
          ? ["bar", { openLeft, openRight, undated: span.valid_from === null }]
          : ["point", shape]}
        data-testid="mark-{shape}"
        style:left="{left}%"
        style:width="{right - left}%"
      ></span>
      <span class="lead"></span>
      <span class="dates note one-line">{dates}</span>
    {/if}
    {#if clock === "known" && learned !== null && !off}
      <span class="learned" style:left="{learned}%"></span>
    {/if}
  </span>
</button>

<style>
  button {
    --ink: var(--text-quiet);
    position: relative;
    display: grid;
    grid-template: var(--row-grid);
    width: 100%;
    height: var(--row);
    padding: 0 var(--edge);
    outline-offset: -2px;
    color: var(--text-quiet);
    font-size: var(--size-control);
  }

  .holds {
    --ink: var(--accent);
    color: var(--text);
  }

  button:hover,
  [aria-current="true"] {
    background: color-mix(in srgb, var(--ground-hover) 60%, transparent);
  }

  .text,
  .off {
    z-index: 2;
  }

  .text {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    /* Where the words lie above the bars, this clears the lines that pass behind them. */
    text-shadow:
      2px 0 var(--ground),
      -2px 0 var(--ground),
      0 2px var(--ground),
      0 -2px var(--ground);
  }

  /* A dotted line leads the eye from the words to their bar. */
  .text::after,
  .track::before {
    display: var(--leader);
    border-top: 1px dotted var(--line-strong);
    content: "";
  }

  .text::after {
    flex: 1 0 var(--space-2);
  }

  .track::before {
    position: absolute;
    width: var(--left);
  }

  .track {
    position: relative;
    display: flex;
    align-items: center;
    min-width: 0;
  }

  .bar,
  .learned {
    position: absolute;
    top: 50%;
    height: 0.5rem;
    margin-top: -0.25rem;
  }

  /* Filled or hollow, so that colour alone does not tell them apart. */
  .bar {
    min-width: 0.5rem;
    border: 1px solid var(--ink);
    border-radius: 0.25rem;
    background: var(--ground);
  }

  .holds .bar {
    background: var(--ink);
  }

  .openLeft {
    border-left: 0;
    border-top-left-radius: 0;
    border-bottom-left-radius: 0;
  }

  .openRight {
    border-right: 0;
    border-top-right-radius: 0;
    border-bottom-right-radius: 0;
  }

  /* Nobody said when it began. */
  .undated {
    mask-image: linear-gradient(to right, transparent, black 60%);
  }

  /* A line shows the month or the year in which it lies, if no day was said. */
  .point {
    position: absolute;
    top: 50%;
    margin-top: -1px;
    border-top: 2px solid var(--ink);
  }

  .point::after {
    position: absolute;
    top: -1px;
    left: 50%;
    box-sizing: border-box;
    width: 0.75rem;
    height: 0.75rem;
    border: 1px solid var(--ink);
    border-radius: 50%;
    background: var(--ground);
    content: "";
    transform: translate(-50%, -50%);
  }

  .holds .event::after {
    background: var(--ink);
  }

  .plan::after {
    border: 0;
    border-radius: 0;
    background: var(--text-quiet);
    clip-path: polygon(10% 0, 100% 50%, 10% 100%);
  }

  .upcoming {
    --ink: var(--accent);
    color: var(--text);
  }

  .upcoming .plan::after {
    background: var(--ink);
  }

  .tag {
    flex: none;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--size-small);
    text-shadow: none;
  }

  .off.after {
    margin-left: auto;
  }

  .learned {
    width: 0.5rem;
    background: var(--caution);
    box-shadow: 0 0 0 2px var(--ground);
    transform: translateX(-50%) rotate(45deg);
  }

  .link {
    position: absolute;
    top: 50%;
    height: calc(var(--rows) * var(--row) - 0.375rem);
    margin-right: -0.3125rem;
    border: solid var(--text-quiet);
    border-width: 1px 1px 0 0;
    border-top-right-radius: 0.25rem;
    pointer-events: none;
  }

  .link::after {
    position: absolute;
    right: -4.5px;
    bottom: -1px;
    border: solid transparent;
    border-width: 5px 4px 0;
    border-top-color: var(--text-quiet);
    content: "";
  }

  /* The dates start where the bar does, unless they would then run off the end. */
  .lead {
    flex: 0 1000 var(--left);
  }

  .dates {
    position: relative;
    z-index: 3;
    display: none;
    padding: 0 var(--space-2);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--ground-raised);
    color: var(--text);
    transform: translateY(var(--dates-shift));
    pointer-events: none;
  }

  button:hover .dates,
  button:focus-visible .dates {
    display: block;
  }
</style>

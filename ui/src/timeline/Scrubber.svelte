<!-- The axis as a slider, above which columns show how much happened when. -->
<script lang="ts">
  import type { Month } from "../bindings";
  import type { Day } from "../calendar/days";
  import { clampTo, columnsOf, percentOf, type Axis, type Tick } from "./axis";
  import { dayAfterKey } from "./slider";

  interface Props {
    axis: Axis;
    ticks: Tick[];
    months: Month[];
    day: Day;
    /** The slider stops here, even if the axis goes on. */
    latest: Day;
    label: string;
    spokenDay: string;
    onchoose: (day: Day) => void;
  }

  let { axis, ticks, months, day, latest, label, spokenDay, onchoose }: Props = $props();
  const hintId = $props.id();
  const columns = $derived(columnsOf(axis, months));
  const cursor = $derived(percentOf(axis, day));

  function choose(slider: HTMLInputElement, wanted: Day) {
    const allowed = Math.min(latest, clampTo(axis, wanted));
    slider.valueAsNumber = allowed;
    onchoose(allowed);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    const wanted = dayAfterKey(day, event);
    if (wanted === null) return;
    event.preventDefault();
    choose(event.currentTarget, wanted);
  }
</script>

<div class="scrubber">
  <div class="columns" aria-hidden="true">
    {#each columns as { left, width, height } (left)}
      <span
        class={{ past: left <= cursor }}
        style:left="{left}%"
        style:width="{width}%"
        style:height="{height}%"
      ></span>
    {/each}
  </div>
  <div class="ticks note" aria-hidden="true">
    {#each ticks as { at, label } (at)}<span style:left="{at}%">{label}</span>{/each}
  </div>
  <!-- The browser would clamp a new value to the old bounds. -->
  {#key `${axis.from} ${axis.to}`}
    <input
      type="range"
      data-testid="timeline-slider"
      aria-label={label}
      aria-valuetext={spokenDay}
      aria-describedby={hintId}
      min={axis.from}
      max={axis.to}
      value={day}
      oninput={({ currentTarget }) => choose(currentTarget, currentTarget.valueAsNumber)}
      {onkeydown}
    />
  {/key}
  <span id={hintId} hidden>
    Arrow keys move by a month, or with Shift by a day. Page Up and Page Down move by a year.
  </span>
</div>

<style>
  .scrubber {
    --thumb: 1rem;
    --ticks: 1.75rem;
    position: relative;
    display: grid;
    grid-template-rows: minmax(1rem, 1fr) var(--ticks);
    height: 100%;
  }

  .columns,
  .ticks {
    position: relative;
  }

  .columns {
    border-bottom: 2px solid var(--line-strong);
  }

  .columns span {
    position: absolute;
    bottom: 0;
    min-height: 2px;
    border-right: 1px solid transparent;
    border-radius: 2px 2px 0 0;
    background: var(--line-strong) padding-box;
    opacity: 0.45;
  }

  .columns .past {
    background-color: var(--accent);
  }

  .ticks span {
    position: absolute;
    bottom: 2px;
    font-variant-numeric: tabular-nums;
    transform: translateX(-50%);
  }

  /* It covers the columns too, and overhangs so that the thumb's centre reaches both ends. */
  input {
    position: absolute;
    top: 0;
    left: calc(var(--thumb) / -2);
    width: calc(100% + var(--thumb));
    height: 100%;
    outline: none;
    background: none;
    cursor: pointer;
    appearance: none;
  }

  input::-webkit-slider-container,
  input::-webkit-slider-runnable-track {
    height: 100%;
  }

  input::-webkit-slider-thumb {
    position: relative;
    top: calc(100% - var(--ticks) - var(--thumb) / 2 - 1px);
    width: var(--thumb);
    height: var(--thumb);
    border: 3px solid var(--ground);
    border-radius: 50%;
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
    cursor: ew-resize;
    appearance: none;
  }

  input:focus-visible::-webkit-slider-thumb {
    box-shadow: 0 0 0 3px var(--accent);
  }
</style>

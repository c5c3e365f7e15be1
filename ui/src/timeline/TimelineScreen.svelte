<!-- The Timeline screen: facts over time, as they were true on a day or as they were known on it. -->
<script lang="ts">
  import ChartGantt from "@lucide/svelte/icons/chart-no-axes-gantt";
  import type { Category, Clock } from "../bindings";
  import { localDay, toPeriod, type Day } from "../calendar/days";
  import Choice from "../controls/Choice.svelte";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import SearchField from "../controls/SearchField.svelte";
  import Segments from "../controls/Segments.svelte";
  import Working from "../controls/Working.svelte";
  import { CATEGORIES, CATEGORY_NAMES } from "../memory/categories";
  import { live } from "../state/changes.svelte";
  import { ALL_TIME, axisOf, clampTo, fittingReach, reachesOf, type Reach } from "./axis";
  import Chart from "./Chart.svelte";
  import Legend from "./Legend.svelte";
  import { readPicture } from "./picture";

  const CLOCKS: [Clock, string][] = [
    ["true", "True then"],
    ["known", "Known then"],
  ];
  const FILTERS: [Category | null, string][] = [
    [null, "All categories"],
    ...CATEGORIES.map((it): [Category, string] => [it, CATEGORY_NAMES[it]]),
  ];

  const today = localDay(new Date());
  let clock = $state<Clock>("true");
  let category = $state<Category | null>(null);
  let words = $state("");
  let reach = $state<Reach>();
  let chosen = $state<Day>(today);
  let scroller: HTMLElement;

  const picture = live(async () => {
    const answer = await readPicture(question);
    // Fitted once, so that the axis does not shift under the user afterwards.
    if (answer.first_day !== null) reach ??= fittingReach(answer, today);
    return answer;
  });

  const extent = $derived(picture.value ?? { first_day: null, last_day: null });
  const reaches = $derived(reachesOf(extent, today));
  const shownReach = $derived(reaches.find(([months]) => months === reach)?.[0] ?? ALL_TIME);
  const axis = $derived(axisOf(extent, shownReach, today));
  const day = $derived(clampTo(axis, clock === "known" ? Math.min(today, chosen) : chosen));
  const question = $derived({ clock, day: toPeriod(day), category, words: words.trim() });
  const empty = $derived(picture.value?.first_day === null && !category && words === "");

  // Not a restart: while the slider is dragged, each answer on the way is worth showing.
  $effect(() => {
    if (question) void picture.refresh();
  });

  function showOnly(only: Category) {
    category = only;
    // The button that asked is about to go, and this list is the way back.
    scroller.querySelector("select")?.focus();
    scroller.scrollTop = 0;
  }
</script>

<ScreenHeader title="Timeline">
  {#if !empty}<Segments label="Clock" testid="clock" options={CLOCKS} bind:value={clock} />{/if}
</ScreenHeader>

<div class="scroller" bind:this={scroller}>
  {#if empty}
    <EmptyState icon={ChartGantt} title="Nothing on the timeline yet">
      As Rosemary learns about you, this shows when each fact was true and what took its place.
    </EmptyState>
  {:else}
    <div class="tools">
      <SearchField label="Search the timeline" testid="timeline-search" bind:value={words} />
      <Choice label="Category" options={FILTERS} bind:value={category} />
      {#if reaches.length > 1}
        <Choice
          label="Time shown"
          options={reaches}
          bind:value={() => shownReach, (months) => (reach = months)}
        />
      {/if}
    </div>
    {#if picture.value}
      <Chart
        picture={picture.value}
        {axis}
        {day}
        {today}
        onchoose={(day) => (chosen = day)}
        oncategory={showOnly}
      />
    {:else if picture.error}
      <div class="tools">
        <ErrorNotice error={picture.error} onretry={() => picture.reset()} />
      </div>
    {:else}
      <div class="wait"><Working>Drawing your timeline…</Working></div>
    {/if}
  {/if}
</div>

{#if picture.value && !empty}<Legend clock={picture.value.question.clock} />{/if}

<style>
  .scroller {
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow: hidden auto;
    /* A row that takes the focus must not hide under the slider. */
    scroll-padding-top: 7rem;
  }

  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-5) var(--space-1);
  }

  .wait {
    margin: auto;
  }
</style>

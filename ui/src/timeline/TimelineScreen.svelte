<!-- The Timeline screen: facts over time, as they were true on a day or as they were known on it. -->
<script lang="ts">
  import ChartGantt from "@lucide/svelte/icons/chart-no-axes-gantt";
  import type { Category, Clock } from "../bindings";
  import { toPeriod, type Day } from "../calendar/days";
  import { currentDay } from "../calendar/today";
  import Choice from "../controls/Choice.svelte";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import SearchField from "../controls/SearchField.svelte";
  import Segments from "../controls/Segments.svelte";
  import Working from "../controls/Working.svelte";
  import { CATEGORIES, CATEGORY_NAMES } from "../memory/categories";
  import { live } from "../state/changes.svelte";
  import { ALL_TIME, axisOf, clampTo, fittingReach, reachesOf, widened, type Reach } from "./axis";
  import Chart from "./Chart.svelte";
  import Legend from "./Legend.svelte";
  import { readPicture } from "./picture";
  import { view } from "./view.svelte";

  const CLOCKS: [Clock, string][] = [
    ["true", "True then"],
    ["known", "Known then"],
  ];
  const FILTERS: [Category | null, string][] = [
    [null, "All categories"],
    ...CATEGORIES.map((it): [Category, string] => [it, CATEGORY_NAMES[it]]),
  ];

  const today = $derived(currentDay());
  const { clock, category, words } = $derived(view);
  const chosen = $derived(view.day ?? today);
  let fitted = $state<Reach>();
  const reach = $derived(view.reach ?? fitted);
  let scroller: HTMLElement;

  const picture = live(async () => {
    const answer = await readPicture(question);
    // Fitted once, so that the axis does not shift under the user afterwards.
    if (answer.first_day !== null) fitted ??= fittingReach(answer, today);
    return answer;
  });

  const extent = $derived(picture.value ?? { first_day: null, last_day: null });
  const reaches = $derived(reachesOf(extent, today));
  const shownReach = $derived(reaches.find(([months]) => months === reach)?.[0] ?? ALL_TIME);
  const axis = $derived(widened(axisOf(extent, shownReach, today), view.typed));
  const day = $derived(clampTo(axis, clock === "known" ? Math.min(today, chosen) : chosen));
  const question = $derived({ clock, day: toPeriod(day), category, words: words.trim() });
  const empty = $derived(picture.value?.first_day === null && !category && words === "");

  // Not a restart: while the slider is dragged, each answer on the way is worth showing.
  $effect(() => {
    if (question) void picture.refresh();
  });

  function choose(day: Day) {
    view.day = day === today ? null : day;
  }

  function showReach(months: Reach) {
    view.reach = months;
    view.typed = null;
  }

  function showOnly(only: Category) {
    view.category = only;
    // The button that asked is about to go, and this list is the way back.
    scroller.querySelector("select")?.focus();
    scroller.scrollTop = 0;
  }
</script>

<ScreenHeader title="Timeline">
  {#if !empty}<Segments
      label="Clock"
      testid="clock"
      options={CLOCKS}
      bind:value={view.clock}
    />{/if}
</ScreenHeader>

<div class="scroller" bind:this={scroller}>
  {#if empty}
    <EmptyState icon={ChartGantt} title="Nothing on the timeline yet">
      As Rosemary learns about you, this shows when each fact was true and what took its place.
    </EmptyState>
  {:else}
    <div class="tools">
      <SearchField label="Search the timeline" testid="timeline-search" bind:value={view.words} />
      <Choice label="Category" options={FILTERS} bind:value={view.category} />
      {#if reaches.length > 1}
        <Choice label="Time shown" options={reaches} bind:value={() => shownReach, showReach} />
      {/if}
    </div>
    {#if picture.value}
      <Chart
        picture={picture.value}
        {axis}
        {day}
        {today}
        onchoose={choose}
        ontype={(day) => choose((view.typed = day))}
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

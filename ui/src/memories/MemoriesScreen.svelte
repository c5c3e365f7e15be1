<!-- The Memories screen: everything that Rosemary knows, to search, filter and act on. -->
<script lang="ts">
  import ListFilter from "@lucide/svelte/icons/list-filter";
  import Plus from "@lucide/svelte/icons/plus";
  import { onDestroy, untrack } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { dismisses, isBareKey, submits } from "../controls/keys";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import SearchField from "../controls/SearchField.svelte";
  import Segments from "../controls/Segments.svelte";
  import { keyName } from "../controls/shortcut";
  import Working from "../controls/Working.svelte";
  import { STATE_NAMES } from "../memory/states";
  import { changes, follow } from "../state/changes.svelte";
  import { needsModels } from "../state/failure";
  import { formatCount } from "../text/amounts";
  import AddMemory from "./AddMemory.svelte";
  import { Cursor } from "./cursor.svelte";
  import FilterBar from "./FilterBar.svelte";
  import { filters } from "./filters.svelte";
  import { intent } from "./intent.svelte";
  import MemoryList from "./MemoryList.svelte";
  import NoMemories from "./NoMemories.svelte";
  import { Rows } from "./rows.svelte";
  import SelectionBar from "./SelectionBar.svelte";

  const rows = new Rows();
  const cursor = new Cursor(rows);
  let search = $state<ReturnType<typeof SearchField>>();
  let list = $state<ReturnType<typeof MemoryList>>();
  /** A narrow screen has room for the filters only on request. */
  let unfolded = $state(false);

  const counts = $derived(rows.stretch.value?.counts);
  /** The profile has no memory at all, so there is nothing to search or to filter. */
  const bare = $derived(rows.bare && !filters.narrowed);

  $effect(() => {
    const { narrowing, order } = filters;
    untrack(() => {
      rows.ask(narrowing, order);
      cursor.reset();
      list?.reveal();
    });
  });
  follow(rows.stretch);
  follow(rows.similar);
  onDestroy(() => rows.stop());

  $effect(() => {
    if (rows.stretch.value && rows.length >= 0) untrack(() => cursor.settle());
  });

  $effect(() => {
    if (changes.count > 0) untrack(() => void cursor.checkTicks());
  });

  $effect(() => {
    if (!intent.searching || !search) return;
    intent.searching = false;
    search.focus();
  });

  function onkeydown(event: KeyboardEvent) {
    if (!isBareKey(event)) return;
    if (event.key === "/") search?.focus();
    else if (keyName(event) === "N") intent.adding = true;
    else return;
    event.preventDefault();
  }

  function leaveSearch(event: KeyboardEvent) {
    if (dismisses(event) && filters.text !== "") filters.text = "";
    else if (dismisses(event) || submits(event) || event.key === "ArrowDown") list?.focus();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<ScreenHeader title="Memories">
  <button
    type="button"
    class="button"
    data-testid="add-memory"
    title="Add a memory (N)"
    aria-keyshortcuts="N"
    onclick={() => (intent.adding = true)}
  >
    <Plus size={15} />Add a memory
  </button>
</ScreenHeader>

<div class={["tools", { unfolded, bare }]}>
  <SearchField
    label="Search memories"
    testid="memory-search"
    searching={rows.searching}
    onkeydown={leaveSearch}
    bind:value={filters.text}
    bind:this={search}
  />
  <button
    type="button"
    class="button unfold"
    aria-expanded={unfolded}
    onclick={() => (unfolded = !unfolded)}
  >
    <ListFilter size={14} />
    {{ ...STATE_NAMES, believed: "Filters", expired: "Expired" }[filters.tab]}
    {#if filters.count > 0}<span class="done">{filters.count}</span>{/if}
  </button>
  <div class="folds tabs">
    <Segments
      label="State"
      testid="filter"
      bind:value={filters.tab}
      options={[
        ["believed", "Believed", counts && filters.believed(counts)],
        ["held", STATE_NAMES.held, counts?.held],
        ["superseded", STATE_NAMES.superseded, counts?.superseded],
        ["expired", "Expired", counts?.expired],
        ["deleted", STATE_NAMES.deleted, counts?.deleted],
      ]}
    />
  </div>
  <div class={["bar", { folds: cursor.selection.size === 0 }]}>
    {#if cursor.selection.size > 0}
      <SelectionBar {cursor} count={rows.exact} onleave={() => list?.focus()} />
    {:else}
      <FilterBar />
    {/if}
  </div>
</div>

<p class="spoken-only" role="status">
  {#if counts && !rows.searching}{formatCount(rows.length, "memory")}{/if}
</p>

{#if rows.stretch.error}
  <div class="notice">
    <ErrorNotice error={rows.stretch.error} onretry={() => rows.refresh()} />
  </div>
{:else if rows.similar.error && needsModels(rows.similar.error)}
  <p class="notice note">Without the models, search finds only your exact words.</p>
{:else if rows.similar.error}
  <div class="notice">
    <ErrorNotice error={rows.similar.error} onretry={() => rows.refresh()} />
  </div>
{/if}

{#if rows.length > 0}
  <MemoryList {rows} {cursor} bind:this={list} />
  {#if rows.length > rows.exact}
    <p class="note similar" data-testid="similar-count">
      {formatCount(rows.length - rows.exact, "memory")} of similar meaning, which the tab does not count
      and “Select all” leaves out.
    </p>
  {/if}
{:else if !rows.stretch.error}
  <div class="instead">
    {#if rows.stretch.loading || rows.searching}
      <Working>{rows.searching ? "Searching…" : "Loading your memories…"}</Working>
    {:else}
      <NoMemories {bare} />
    {/if}
  </div>
{/if}

{#if intent.adding}
  <AddMemory onclose={() => (intent.adding = false)} />
{/if}

<style>
  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-3);
    padding: var(--space-3) var(--space-5) var(--space-2);
  }

  /* It keeps its height while its contents are swapped, or the list would lose its place. */
  .bar {
    min-height: 1.75rem;
    flex: 1 0 100%;
    margin-inline: calc(-1 * var(--space-2));
  }

  .bare,
  .unfold {
    display: none;
  }

  .notice {
    margin: 0 var(--space-5) var(--space-2);
  }

  .instead {
    display: grid;
    flex: 1;
    place-items: safe center;
    padding: 0 var(--space-5);
    overflow-y: auto;
  }

  @container screen (max-width: 28rem) {
    .tools {
      column-gap: var(--space-2);
      padding: var(--space-2) var(--space-4);
    }

    .unfold {
      display: inline-flex;
    }

    .tabs {
      flex: 1 0 100%;
    }

    .tools:not(.unfolded) .folds {
      display: none;
    }
  }

  .similar {
    padding: var(--space-2) var(--space-5);
    border-top: 1px solid var(--line);
  }
</style>

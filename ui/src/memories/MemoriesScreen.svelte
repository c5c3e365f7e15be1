<!-- The Memories screen: everything that Rosemary knows, searchable and split by state. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { onDestroy } from "svelte";
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import Working from "../controls/Working.svelte";
  import ScreenHeader from "../shell/ScreenHeader.svelte";
  import { follow, live } from "../state/changes.svelte";
  import AddMemory from "./AddMemory.svelte";
  import { containingWords, groupByFilter, type Filter } from "./filters";
  import MemoryRow from "./MemoryRow.svelte";
  import NoMemories from "./NoMemories.svelte";
  import { Search } from "./search.svelte";
  import SearchField from "./SearchField.svelte";
  import StateFilter from "./StateFilter.svelte";

  const memories = live(api.listMemories);
  const search = new Search();
  follow(search.results);
  // Clearing the text also cancels a search that is waiting for its pause.
  onDestroy(() => (search.text = ""));

  let filter = $state<Filter>("believed");
  let adding = $state(false);

  const groups = $derived(groupByFilter(memories.value ?? []));
  const searching = $derived(filter === "believed" && search.pending);
  const rows = $derived.by(() => {
    if (search.query === "") return groups[filter];
    const ranked = filter === "believed" ? search.results.value : null;
    return ranked ?? containingWords(groups[filter], search.query);
  });
</script>

<ScreenHeader title="Memories">
  <button type="button" class="button" onclick={() => (adding = true)}>
    <Plus size={15} />Add a memory
  </button>
</ScreenHeader>

<div class="tools">
  <SearchField bind:value={search.text} {searching} />
  <StateFilter bind:filter {groups} />
</div>

<!-- Another list starts at its top, and on its first page. -->
{#key `${filter} ${search.query}`}
  <div class="list">
    <ErrorNotice error={memories.error} onretry={() => memories.refresh()} />
    {#if filter === "believed" && search.results.error}
      <ErrorNotice error={search.results.error} onretry={() => search.results.refresh()} />
      <p class="note">Meanwhile, this looks only for the exact words.</p>
    {/if}
    {#if rows.length > 0}
      <PagedList items={rows} label="Memories" key={({ id }) => id}>
        {#snippet row(memory)}<MemoryRow {memory} />{/snippet}
      </PagedList>
    {:else if memories.loading || searching}
      <div class="wait">
        <Working>{searching ? "Searching…" : "Loading your memories…"}</Working>
      </div>
    {:else if !memories.error}
      <NoMemories {filter} searched={search.query !== ""} />
    {/if}
  </div>
{/key}

{#if adding}
  <AddMemory onclose={() => (adding = false)} />
{/if}

<style>
  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-3);
    padding: var(--space-3) var(--space-5);
  }

  .list {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-2);
    padding: 0 var(--space-3) var(--space-4);
    overflow-y: auto;
  }

  .note,
  .list > :global([role="alert"]) {
    margin-inline: var(--space-3);
  }

  .wait {
    margin: auto;
  }
</style>

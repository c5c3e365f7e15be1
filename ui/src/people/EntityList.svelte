<!-- Everyone and everything that memories name, the most mentioned first. -->
<script lang="ts">
  import SearchX from "@lucide/svelte/icons/search-x";
  import Users from "@lucide/svelte/icons/users";
  import * as api from "../api";
  import type { EntityKind } from "../bindings";
  import Choice from "../controls/Choice.svelte";
  import EmptyState from "../controls/EmptyState.svelte";
  import { submits } from "../controls/keys";
  import { roving } from "../controls/roving";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import SearchField from "../controls/SearchField.svelte";
  import { follow } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { Pages } from "../state/pages.svelte";
  import { formatCount } from "../text/amounts";
  import KindIcon from "./KindIcon.svelte";
  import { describeEntity, KINDS, nameOfEntity } from "./kinds";
  import PagesEnd from "./PagesEnd.svelte";

  const FILTERS: [EntityKind | null, string][] = [
    [null, "All kinds"],
    ...(Object.keys(KINDS) as EntityKind[]).map((it): [EntityKind, string] => [it, KINDS[it].many]),
  ];

  let words = $state("");
  let kind = $state<EntityKind | null>(null);
  let searched = $state(false);
  let list: HTMLElement;

  const entities = new Pages(
    (offset, limit) => api.entities(words.trim(), kind, offset, limit),
    ({ id }) => id,
  );
  follow(entities.query);
  const total = $derived(entities.query.value?.total);
  const narrowed = $derived(words.trim() !== "" || kind !== null);

  function search() {
    searched = true;
    list.scrollTop = 0;
    void entities.restart();
  }

  async function onkeydown(event: KeyboardEvent) {
    if (event.key === "ArrowDown") {
      event.preventDefault();
      list.querySelector("button")?.focus();
    } else if (submits(event)) {
      // Enter can come before the rows for the last letter.
      await entities.query.refresh();
      if (entities.rows[0]) navigation.openEntity(entities.rows[0].id);
    }
  }
</script>

<ScreenHeader title="People and things">
  <p class="note" role="status">
    {#if total}{formatCount(total, "name")}{/if}
  </p>
</ScreenHeader>

{#if total !== 0 || searched}
  <div class="tools">
    <SearchField
      label="Search names"
      testid="people-search"
      bind:value={() => words, (typed) => ((words = typed), search())}
      {onkeydown}
    />
    <Choice
      label="Kind"
      options={FILTERS}
      bind:value={() => kind, (chosen) => ((kind = chosen), search())}
    />
  </div>
{/if}

<div class="list" bind:this={list}>
  <ul aria-label="People and things" {@attach roving}>
    {#each entities.rows as entity (entity.id)}
      <li>
        <button
          type="button"
          data-testid="entity-row"
          onclick={() => navigation.openEntity(entity.id)}
        >
          <KindIcon kind={entity.kind} size={14} />
          <span class="who one-line">
            <bdi>{nameOfEntity(entity)}</bdi>
            <span class="note">{describeEntity(entity)}</span>
          </span>
          <span class="count note">{formatCount(entity.memories, "memory")}</span>
        </button>
      </li>
    {/each}
  </ul>
  <PagesEnd pages={entities}>
    {#if narrowed}
      <EmptyState icon={SearchX} title="No name matches">
        Try fewer letters, or a word such as “sister”.
      </EmptyState>
    {:else}
      <EmptyState icon={Users} title="Nobody here yet">
        When a memory names a person, a pet, a place or a thing, it gets a page here.
      </EmptyState>
    {/if}
  </PagesEnd>
</div>

<style>
  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-5);
  }

  .list {
    display: flex;
    flex: 1;
    flex-direction: column;
    padding: 0 var(--space-3) var(--space-4);
    overflow-y: auto;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    height: 2.625rem;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    outline-offset: -2px;
  }

  button:hover {
    background: var(--ground-quiet);
  }

  bdi {
    margin-right: var(--space-2);
    font-weight: 500;
  }

  .who {
    flex: 1;
  }

  .count {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
</style>

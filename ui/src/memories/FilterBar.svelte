<!-- The filters that narrow the list, and its order. -->
<script lang="ts">
  import * as api from "../api";
  import type { Order } from "../bindings";
  import { named, type Offer } from "../controls/picker";
  import { CATEGORY_NAMES } from "../memory/categories";
  import { ORIGIN_NAMES } from "../memory/origins";
  import { STATE_NAMES } from "../memory/states";
  import { describeEntity, labelOf, nameOfEntity } from "../people/kinds";
  import { follow } from "../state/changes.svelte";
  import { Query } from "../state/query.svelte";
  import { datesFor } from "./dates";
  import FilterChip from "./FilterChip.svelte";
  import { filters } from "./filters.svelte";

  const MOST_PEOPLE = 50;
  const TRUSTS = { unreviewed: STATE_NAMES.unreviewed, confirmed: STATE_NAMES.confirmed };
  const ORDERS: Record<Order, string> = { mentioned: "Last mentioned", newest: "Newest" };

  const person = follow(
    new Query(async () => (filters.entity ? api.entityDetail(filters.entity) : null)),
  );

  // It was merged into another, or erased.
  $effect(() => {
    if (person.error?.code === "not_found") filters.entity = null;
  });

  function among<Field extends "trust" | "category" | "origin" | "order">(
    field: Field,
    names: Record<NonNullable<(typeof filters)[Field]>, string>,
  ) {
    return (typed: string) => {
      const offers = Object.entries<string>(names).map(([value, name]) => ({
        name,
        chosen: filters[field] === value,
        choose: () => (filters[field] = value as (typeof filters)[Field]),
      }));
      return named(offers, typed);
    };
  }

  async function people(typed: string): Promise<Offer[]> {
    const { rows } = await api.entities(typed, null, 0, MOST_PEOPLE);
    return rows.map((entity) => ({
      name: nameOfEntity(entity),
      note: describeEntity(entity),
      chosen: filters.entity === entity.id,
      choose: () => {
        filters.entity = entity.id;
        void person.reset();
      },
    }));
  }

  async function dates(typed: string): Promise<Offer[]> {
    return (await datesFor(typed, new Date())).map((span) => ({
      name: span.name,
      note: span.note,
      chosen: filters.dates?.name === span.name,
      choose: () => (filters.dates = span),
    }));
  }
</script>

<div class="filters" role="group" aria-label="Filters">
  {#if filters.tab === "believed"}
    <FilterChip
      label="Reviewed"
      testid="filter-trust"
      value={filters.trust && TRUSTS[filters.trust]}
      offers={among("trust", TRUSTS)}
      onclear={() => (filters.trust = null)}
    />
  {/if}
  <FilterChip
    label="Category"
    testid="filter-category"
    value={filters.category && CATEGORY_NAMES[filters.category]}
    offers={among("category", CATEGORY_NAMES)}
    onclear={() => (filters.category = null)}
  />
  <FilterChip
    label="Person"
    testid="filter-person"
    placeholder="A person, place or thing…"
    nothing="No memory names anyone like that."
    value={filters.entity && (person.value ? labelOf(person.value.entity) : "Person")}
    offers={people}
    onclear={() => (filters.entity = null)}
  />
  <FilterChip
    label="Source"
    testid="filter-source"
    value={filters.origin && ORIGIN_NAMES[filters.origin]}
    offers={among("origin", ORIGIN_NAMES)}
    onclear={() => (filters.origin = null)}
  />
  <FilterChip
    label="Date"
    testid="filter-date"
    placeholder="Choose, or type a date or two…"
    nothing="Write a date like June 2024, since 30/06/2024 or 2024-2025."
    value={filters.dates?.name}
    offers={dates}
    onclear={() => (filters.dates = null)}
  />
  <div class="order">
    <FilterChip
      label="Sort by"
      testid="order"
      value={ORDERS[filters.order]}
      offers={among("order", ORDERS)}
    />
  </div>
</div>

<style>
  .filters {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
  }

  .order {
    margin-left: auto;
  }
</style>

<!-- The sensitive categories, each local only until it is ticked for one client. -->
<script lang="ts">
  import * as api from "../api";
  import type { Category } from "../bindings";
  import Checklist from "../controls/Checklist.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { CATEGORY_NAMES } from "../memory/categories";
  import { live } from "../state/changes.svelte";

  let { shared = $bindable() }: { shared: Category[] } = $props();
  const query = live(api.sensitiveCategories);
  const categories = $derived(query.value ?? []);
  const items = $derived(
    categories.map((id) => ({
      id,
      text: CATEGORY_NAMES[id],
      note: shared.includes(id) ? "Shared" : "Local only",
    })),
  );
</script>

<div>
  <p class="quiet">
    Tick what it may read, and so may send to its servers. Memories that wait for your review are
    never shared.
  </p>
  <Checklist
    label="Sensitive categories to share"
    testid="category"
    {items}
    bind:ticked={
      () => shared, (ticked) => (shared = categories.filter((id) => ticked.includes(id)))
    }
  />
  <ErrorNotice error={query.error} onretry={() => query.refresh()} />
</div>

<style>
  div {
    --checklist-height: none;

    display: grid;
    gap: var(--space-3);
  }
</style>

<!-- When a memory was true and when it was learned, and what it is filed under. -->
<script lang="ts">
  import type { MemoryDetail } from "../bindings";
  import { formatDay, formatStated } from "../calendar/format";
  import Section from "../controls/Section.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { CATEGORY_NAMES } from "./categories";
  import { DATES } from "./events";
  import { ORIGIN_NAMES } from "./origins";

  let { detail }: { detail: MemoryDetail } = $props();
  const { memory, mentioned_at, origin, entities } = $derived(detail);

  const facts = $derived(
    Object.entries({
      ...Object.fromEntries(
        DATES.map(([date, name]) => [name, memory[date] && formatStated(memory[date])]),
      ),
      "Last mentioned": formatDay(mentioned_at),
      Source: ORIGIN_NAMES[origin],
      "Written by": memory.client,
      Category: memory.categories.map((category) => CATEGORY_NAMES[category]).join(", "),
    }).filter(([, value]) => value),
  );
</script>

<Section title="Details">
  <dl data-testid="detail-facts">
    {#each facts as [name, value] (name)}
      <dt class="quiet">{name}</dt>
      <dd class="words">{value}</dd>
    {/each}
    {#if entities.length > 0}
      <dt class="quiet">Mentions</dt>
      <dd class="chips">
        {#each entities as { id, name } (id)}
          <button
            type="button"
            class="chip words"
            data-testid="detail-entity"
            onclick={() => navigation.openEntity(id)}
          >
            {name}
          </button>
        {/each}
      </dd>
    {/if}
  </dl>
</Section>

<style>
  dl {
    display: grid;
    grid-template-columns: 7rem minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-1) var(--space-2);
    font-size: var(--size-control);
  }
</style>

<!-- How long a memory lasts, how it was learned, and whom it mentions. -->
<script lang="ts">
  import type { MemoryDetail } from "../bindings";
  import { formatDay, formatStated } from "../calendar/format";
  import Section from "../controls/Section.svelte";
  import { labelOf } from "../people/kinds";
  import { navigation } from "../state/navigation.svelte";
  import { nameSource } from "./origins";

  let { detail }: { detail: MemoryDetail } = $props();
  const { memory, mentioned_at, entities } = $derived(detail);

  const facts = $derived(
    Object.entries({
      "Expires after": memory.expiration_date && formatStated(memory.expiration_date),
      "Last mentioned": formatDay(mentioned_at),
      Source: nameSource(detail),
      "Written by": memory.client,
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
        {#each entities as entity (entity.id)}
          <button
            type="button"
            class="chip words"
            data-testid="detail-entity"
            onclick={() => navigation.openEntity(entity.id)}
          >
            {labelOf(entity)}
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

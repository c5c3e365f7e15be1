<!-- When a memory was true and when it was learned, and what it is filed under. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import Section from "../controls/Section.svelte";
  import { formatMoment, formatStated } from "../text/dates";

  let { memory }: { memory: Memory } = $props();

  const capitalise = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

  const facts = $derived(
    Object.entries({
      "True from": memory.valid_from && formatStated(memory.valid_from),
      "True until": memory.valid_to && formatStated(memory.valid_to),
      Expires: memory.expiration_date && formatStated(memory.expiration_date),
      Added: formatMoment(memory.created_at),
      Changed: memory.updated_at !== memory.created_at && formatMoment(memory.updated_at),
      Categories: memory.categories.map(capitalise).join(", "),
      Mentions: memory.entities.join(", "),
    }).filter(([, value]) => value),
  );
</script>

<Section title="Details">
  <dl>
    {#each facts as [name, value] (name)}
      <dt class="quiet">{name}</dt>
      <dd class="words">{value}</dd>
    {/each}
  </dl>
</Section>

<style>
  dl {
    display: grid;
    grid-template-columns: 6rem minmax(0, 1fr);
    gap: var(--space-1) var(--space-2);
    font-size: var(--size-control);
  }
</style>

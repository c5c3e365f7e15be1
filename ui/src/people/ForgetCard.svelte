<!-- The two ways to forget a name: learn no more of it, or erase what is known. -->
<script lang="ts">
  import * as api from "../api";
  import type { EntitySummary } from "../bindings";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";

  let { entity, forbidden }: { entity: EntitySummary; forbidden: boolean } = $props();
  const ruling = new Task();

  const toggle = () =>
    ruling.run(async () => {
      const { name } = entity;
      if (forbidden) {
        await api.allow(name);
        toast.show(`Rosemary may learn about ${name} again`, () => api.forbid(name));
      } else {
        await api.forbid(name);
        toast.show(`Rosemary will learn nothing new about ${name}`, () => api.allow(name));
      }
      changes.announce();
    });
</script>

<Card title="Forget">
  <CardRow
    title={forbidden ? "This name is never remembered" : "Never remember this name"}
    description="Rosemary learns nothing new about anyone called this. What it knows stays."
  >
    {#snippet action()}
      <button type="button" class="button" data-testid="entity-forbid" onclick={toggle}>
        {forbidden ? "Allow again" : "Never remember"}
      </button>
    {/snippet}
    <ErrorNotice error={ruling.error} />
  </CardRow>
  <CardRow
    title="Erase everything about {entity.name}"
    description="Removes the memories and sentences that hold the name, after a preview."
  >
    {#snippet action()}
      <button
        type="button"
        class="button danger"
        data-testid="entity-erase"
        onclick={() =>
          erasure.begin({ kind: "entity_id", value: entity.id }, { name: entity.name })}
      >
        Erase…
      </button>
    {/snippet}
  </CardRow>
</Card>

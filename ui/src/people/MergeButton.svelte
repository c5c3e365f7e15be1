<!-- Joins two entities that are one: choose the other, then confirm. -->
<script lang="ts">
  import Merge from "@lucide/svelte/icons/merge";
  import * as api from "../api";
  import type { EntitySummary } from "../bindings";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import type { Offer } from "../controls/picker";
  import Picker from "../controls/Picker.svelte";
  import { Task } from "../state/task.svelte";
  import { undoably } from "../state/undoably";
  import { formatCount } from "../text/amounts";
  import { candidates } from "./candidates";
  import KindIcon from "./KindIcon.svelte";
  import { describeEntity } from "./kinds";

  let { entity }: { entity: EntitySummary } = $props();
  let anchor = $state<HTMLElement | null>(null);
  let other = $state.raw<EntitySummary | null>(null);
  const merging = new Task();

  async function offers(typed: string): Promise<Offer[]> {
    return (await candidates(entity, typed)).map((candidate) => ({
      name: candidate.name,
      note: describeEntity(candidate),
      choose() {
        merging.error = null;
        other = candidate;
      },
    }));
  }

  const merge = ({ id, name }: EntitySummary) =>
    merging.run(async () => {
      await undoably(`Merged ${name} with ${entity.name}`, () => api.mergeEntities(entity.id, id));
      other = null;
    });
</script>

<button
  type="button"
  class="button"
  data-testid="entity-merge"
  title="Two pages are about the same person or thing"
  onclick={({ currentTarget }) => (anchor = currentTarget)}
>
  <Merge size={14} />Merge…
</button>

{#if anchor}
  <Picker
    label="The same as"
    nothing="No other name matches."
    {anchor}
    {offers}
    onclose={() => (anchor = null)}
  />
{:else if other}
  {const chosen = $derived(other)}
  <ConfirmDialog
    title="Are these the same?"
    action="Merge"
    working="Merging…"
    task={merging}
    onconfirm={() => merge(chosen)}
    onclose={() => (other = null)}
  >
    <p class="quiet">
      They will share one page, and either name will find all their memories. No memory’s words
      change, and you can undo it.
    </p>
    <ul>
      {#each [entity, chosen] as it (it.id)}
        <li>
          <KindIcon kind={it.kind} size={16} />
          <div class="words">
            <p>{it.name}</p>
            <p class="note">{`${describeEntity(it)} · ${formatCount(it.memories, "memory")}`}</p>
          </div>
        </li>
      {/each}
    </ul>
  </ConfirmDialog>
{/if}

<style>
  ul {
    display: grid;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  li div {
    white-space: normal;
  }

  li p:first-child {
    font-weight: 500;
  }
</style>

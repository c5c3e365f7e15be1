<!-- Gives a page the name that the user wants for it. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import { tick } from "svelte";
  import * as api from "../api";
  import type { EntitySummary } from "../bindings";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import { Task } from "../state/task.svelte";
  import { undoably } from "../state/undoably";

  let { entity }: { entity: Pick<EntitySummary, "id" | "name"> } = $props();
  const renaming = new Task();
  let open = $state(false);
  let typed = $state("");
  const name = $derived(typed.trim());
  const ready = $derived(name !== "" && name !== entity.name);

  function begin() {
    [open, typed, renaming.error] = [true, entity.name, null];
  }

  // Only once the dialog is open does the field have its text and the focus.
  const selectAll = (field: HTMLInputElement) => void tick().then(() => field.select());

  const rename = () =>
    renaming.run(async () => {
      await undoably(`Renamed ${entity.name} to ${name}`, () => api.renameEntity(entity.id, name));
      open = false;
    });
</script>

<button type="button" class="button" data-testid="entity-rename" onclick={begin}>
  <Pencil size={14} />Rename…
</button>

{#if open}
  <ConfirmDialog
    title="Rename “{entity.name}”"
    action="Rename"
    working="Renaming…"
    task={renaming}
    {ready}
    onconfirm={rename}
    onclose={() => (open = false)}
  >
    <p class="quiet">No memory’s words change, and the old name still finds them.</p>
    <input
      class="field"
      dir="auto"
      autocomplete="off"
      data-testid="rename-name"
      aria-label="Name"
      bind:value={typed}
      {@attach selectAll}
    />
  </ConfirmDialog>
{/if}

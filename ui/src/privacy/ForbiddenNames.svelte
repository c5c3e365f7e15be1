<!-- People whom no new memory may name. Their names are not stored, so none can be listed. -->
<script lang="ts">
  import * as api from "../api";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import FieldForm from "../controls/FieldForm.svelte";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";
  import type { PolicyForm } from "./policy.svelte";

  let { form, count }: { form: PolicyForm; count: number } = $props();
  const saving = new Task();
  let name = $state("");
  const blank = $derived(name.trim() === "");

  const save = (change: typeof api.forbid) =>
    saving.run(async () => {
      const [typed, before] = [name.trim(), count];
      const { forbidden_names } = await change(typed);
      name = "";
      if (forbidden_names > before) toast.show(`Forbade ${typed}`, () => api.allow(typed));
      if (forbidden_names < before) toast.show(`Allowed ${typed} again`, () => api.forbid(typed));
      await form.saved.refresh();
    });
</script>

<CardRow
  title="Forbidden names"
  description="No new memory will mention these people. Rosemary recognises a name without keeping it, so there is no list: to allow one, type it again."
>
  <FieldForm
    label="A name"
    testid="forbidden-name"
    bind:value={name}
    onsubmit={() => save(api.forbid)}
  >
    <button type="submit" class="button" data-testid="forbid" disabled={blank}>Forbid</button>
    {#if count > 0}
      <button
        type="button"
        class="button"
        data-testid="allow"
        disabled={blank}
        onclick={() => save(api.allow)}
      >
        Allow again
      </button>
    {/if}
  </FieldForm>
  <ErrorNotice error={saving.error} />
  <p class="note" role="status" data-testid="forbidden-count">
    {#if count === 0}No name is{:else if count === 1}1 name is{:else}{count} names are{/if} forbidden.
  </p>
</CardRow>

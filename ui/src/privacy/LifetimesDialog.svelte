<!-- Says what new lifetimes would erase, at once and from then on, and asks. -->
<script lang="ts">
  import type { Lifetimes, Overdue } from "../bindings";
  import Caution from "../controls/Caution.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import { formatCounts } from "../text/amounts";
  import { formatLifetime, type LifetimesForm } from "./lifetimes.svelte";

  let {
    form,
    lifetimes,
    overdue,
  }: { form: LifetimesForm; lifetimes: Lifetimes; overdue: Overdue } = $props();
  const { message_days, deleted_days } = $derived(lifetimes);
  const going = $derived(formatCounts({ message: overdue.messages, memory: overdue.memories }));
</script>

<ConfirmDialog
  title="Set these lifetimes?"
  action={going ? "Erase and save" : "Save"}
  working={going ? "Erasing from every file…" : "Saving…"}
  danger={going !== ""}
  task={form.saving}
  onconfirm={() => form.confirm()}
  onclose={() => form.withdraw()}
>
  <p class="quiet">
    {#if message_days !== null}
      Messages will be erased once they are {formatLifetime(message_days)} old, imported ones too, but
      not before Rosemary has learned from them.
    {/if}
    {#if deleted_days !== null}
      Deleted memories will be erased {formatLifetime(deleted_days)} after you delete them.
    {/if}
    You will not be asked each time.
  </p>
  {#if going}
    <Caution>What is older already will be erased: {going}. This cannot be undone.</Caution>
  {:else}
    <p>Nothing goes at once.</p>
  {/if}
</ConfirmDialog>

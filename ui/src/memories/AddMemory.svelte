<!-- Adds a memory by hand, and says why when the engine did not keep it. -->
<script lang="ts">
  import * as api from "../api";
  import type { Added } from "../bindings";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { addUndoably } from "../memory/actions";
  import { navigation } from "../state/navigation.svelte";
  import { Task } from "../state/task.svelte";
  import { shorten } from "../text/shorten";
  import { filters } from "./filters.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const adding = new Task();
  let text = $state("");
  let extracting = $state(false);
  let outcome = $state.raw<Added | null>(null);
  const ready = $derived(text.trim() !== "");

  async function add() {
    outcome = null;
    const added = await addUndoably(() =>
      (extracting ? api.learnFrom : api.addMemory)(text.trim()),
    );
    const [memory] = added.results;
    if ((!memory && added.replaced.length === 0) || added.skipped.length > 0) {
      outcome = added;
      return;
    }
    // Under the filters that were set, it might seem not to have been added.
    filters.reset();
    if (memory && added.results.length === 1) navigation.memoryId = memory.id;
    onclose();
  }

  function reasons({ skipped, explanation }: Added): string[] {
    if (skipped.length > 0) return skipped.map(({ reason }) => `Not added: ${reason}`);
    return explanation.map(({ text, reason }) => `“${shorten(text, 60)}”: ${reason}`);
  }

  // Enter in the text submits even while the button is disabled.
  const onconfirm = () => ready && adding.run(add);
</script>

<ConfirmDialog
  title="Add a memory"
  action="Add"
  working="Adding…"
  task={adding}
  {ready}
  {onconfirm}
  {onclose}
>
  <p class="quiet">
    {extracting
      ? "Write freely. Rosemary reads it as it would a chat message."
      : "Write one fact. Rosemary keeps it exactly as you write it."}
  </p>

  <TextArea
    bind:value={text}
    rows={3}
    data-testid="add-text"
    aria-label="Memory"
    placeholder="I take my coffee without sugar."
  />

  <label class="check">
    <input type="checkbox" bind:checked={extracting} />
    Let Rosemary pick out the facts
  </label>
  {#if outcome}
    <div class="skipped" role="alert">
      {#each reasons(outcome) as reason, index (index)}
        <p class="words">{reason}</p>
      {:else}
        <p>Nothing new was added.</p>
      {/each}
    </div>
  {/if}
</ConfirmDialog>

<style>
  .skipped {
    color: var(--caution);
  }
</style>

<!-- Adds a memory by hand, and says why when the engine did not keep it. -->
<script lang="ts">
  import * as api from "../api";
  import type { Added } from "../bindings";
  import Dialog from "../controls/Dialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";
  import { formatCount } from "../text/amounts";
  import { shorten } from "../text/shorten";
  import { filters } from "./filters.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const formId = $props.id();
  const adding = new Task();
  let text = $state("");
  let extracting = $state(false);
  let outcome = $state.raw<Added | null>(null);

  async function add() {
    outcome = null;
    const added = await (extracting ? api.learnFrom : api.addMemory)(text.trim());
    changes.announce();
    const [memory] = added.results;
    if (!memory || added.skipped.length > 0) {
      outcome = added;
      return;
    }
    // Under the filters that were set, it might seem not to have been added.
    filters.reset();
    if (added.results.length > 1)
      toast.show(`Learned ${formatCount(added.results.length, "memory")}`);
    else navigation.memoryId = memory.id;
    onclose();
  }

  function reasons({ skipped, explanation }: Added): string[] {
    if (skipped.length > 0) return skipped.map(({ reason }) => `Not added: ${reason}`);
    return explanation.map(({ text, reason }) => `“${shorten(text, 60)}”: ${reason}`);
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (text.trim() !== "") void adding.run(add);
  }
</script>

<Dialog title="Add a memory" busy={adding.running} {onclose}>
  <p class="quiet">
    {extracting
      ? "Write freely. Rosemary reads it as it would a chat message."
      : "Write one fact. Rosemary keeps it exactly as you write it."}
  </p>
  <form id={formId} {onsubmit}>
    <TextArea
      bind:value={text}
      rows={3}
      data-testid="add-text"
      aria-label="Memory"
      placeholder="I take my coffee without sugar."
    />
  </form>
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
  <ErrorNotice error={adding.error} />

  {#snippet footer()}
    <button type="button" class="button" disabled={adding.running} onclick={onclose}>Cancel</button>
    <button
      type="submit"
      class="button primary"
      form={formId}
      data-testid="add-save"
      disabled={adding.running || text.trim() === ""}
    >
      {adding.running ? "Adding…" : "Add"}
    </button>
  {/snippet}
</Dialog>

<style>
  .skipped {
    color: var(--caution);
  }
</style>

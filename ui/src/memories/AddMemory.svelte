<!-- Adds a memory by hand, and says why when the engine did not keep it. -->
<script lang="ts">
  import * as api from "../api";
  import type { Skip } from "../bindings";
  import Dialog from "../controls/Dialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const formId = $props.id();
  const adding = new Task();
  let text = $state("");
  let skipped = $state.raw<Skip[] | null>(null);

  async function add() {
    skipped = null;
    const added = await api.addMemory(text.trim());
    changes.announce();
    const [memory] = added.results;
    if (memory && added.skipped.length === 0) {
      navigation.memoryId = memory.id;
      onclose();
    } else {
      skipped = added.skipped;
    }
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (text.trim() !== "") void adding.run(add);
  }
</script>

<Dialog title="Add a memory" busy={adding.running} {onclose}>
  <p class="quiet">Write one fact that Rosemary should remember.</p>
  <form id={formId} {onsubmit}>
    <TextArea
      bind:value={text}
      rows={3}
      aria-label="Memory"
      placeholder="I take my coffee without sugar."
    />
  </form>
  {#if skipped}
    <div class="skipped" role="alert">
      {#each skipped as { reason }, index (index)}
        <p class="words">Not added: {reason}</p>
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

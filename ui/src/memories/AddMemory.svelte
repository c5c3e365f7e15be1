<!-- Adds a memory by hand, and says why when the engine did not keep it. -->
<script lang="ts">
  import * as api from "../api";
  import type { Memory } from "../bindings";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { addUndoably, bringBack } from "../memory/actions";
  import { navigation } from "../state/navigation.svelte";
  import { Task } from "../state/task.svelte";
  import { outcomeOf, type Outcome } from "./added";
  import { filters } from "./filters.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const adding = new Task();
  let text = $state("");
  let extracting = $state(false);
  let outcome = $state.raw<Outcome | null>(null);
  const ready = $derived(text.trim() !== "");

  async function add() {
    outcome = null;
    const added = await addUndoably(() =>
      (extracting ? api.learnFrom : api.addMemory)(text.trim()),
    );
    const told = outcomeOf(added);
    if (told.needsTelling) outcome = told;
    else show(told.learned.length === 1 ? told.learned[0] : undefined);
  }

  async function restore(memory: Memory) {
    await bringBack([memory], "restore");
    show(memory);
  }

  function show(memory?: Memory) {
    // Under the filters that were set, it might seem not to have been added.
    filters.reset();
    if (memory) navigation.memoryId = memory.id;
    onclose();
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
    <input type="checkbox" data-testid="add-extracting" bind:checked={extracting} />
    Let Rosemary pick out the facts
  </label>
  {#if outcome}
    <div class="outcome" role="alert" data-testid="add-outcome">
      {#each outcome.lines as { text, memory }, index (index)}
        <div class="line">
          <p class="words">{text}</p>
          {#if memory?.state === "deleted"}
            <button
              type="button"
              class="button"
              data-testid="add-restore"
              onclick={() => adding.run(() => restore(memory))}
            >
              Restore
            </button>
          {:else if memory}
            <button
              type="button"
              class="button"
              data-testid="add-open"
              onclick={() => show(memory)}
            >
              Open
            </button>
          {/if}
        </div>
      {/each}
    </div>
  {/if}
</ConfirmDialog>

<style>
  .outcome {
    display: grid;
    gap: var(--space-2);
    color: var(--caution);
  }

  .line {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
  }
</style>

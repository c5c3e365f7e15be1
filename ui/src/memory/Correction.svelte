<!-- Rewrites a memory's text. The earlier text stays in its history. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import type { Memory } from "../bindings";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { dismisses } from "../controls/keys";
  import TextArea from "../controls/TextArea.svelte";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";
  import { correct } from "./actions";
  import { drafts } from "./drafts";
  import { correctMemory } from "./panel.svelte";

  interface Props {
    memory: Memory;
    ondone: (changed: boolean) => void;
    afterUndo?: () => void;
  }

  let { memory, ondone, afterUndo }: Props = $props();
  const saving = new Task();
  // Copied once: a reload of the memory must not overwrite what is being typed.
  const { id, memory: original } = untrack(() => memory);
  let text = $state(drafts.get(id) ?? original);

  $effect(() => {
    if (text.trim() === original) drafts.delete(id);
    else drafts.set(id, text);
  });

  onDestroy(() => {
    if (!drafts.has(id)) return;
    const offer = { label: "Go back to it", take: async () => correctMemory(id) };
    toast.show("Your correction is not saved yet", undefined, offer);
  });

  function end(changed: boolean) {
    drafts.delete(id);
    ondone(changed);
  }

  async function save() {
    const changed = text.trim() !== memory.memory;
    // The save may itself take this form away.
    drafts.delete(id);
    try {
      if (changed) await correct(memory, text.trim(), afterUndo);
    } catch (thrown) {
      drafts.set(id, text);
      throw thrown;
    }
    end(changed);
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (text.trim() !== "") void saving.run(save);
  }

  // Captured, so that Escape leaves the correction before it can close the panel.
  function onkeydowncapture(event: KeyboardEvent) {
    if (!dismisses(event)) return;
    event.preventDefault();
    if (!saving.running) end(false);
  }
</script>

<form {onsubmit} {onkeydowncapture}>
  <TextArea bind:value={text} rows={3} data-testid="correct-text" aria-label="Corrected memory" />
  <ErrorNotice error={saving.error} />
  <div class="buttons">
    <button
      type="submit"
      class="button primary"
      data-testid="correct-save"
      disabled={saving.running || text.trim() === ""}
    >
      {saving.running ? "Saving…" : "Save"}
    </button>
    <button type="button" class="button" disabled={saving.running} onclick={() => end(false)}>
      Cancel
    </button>
    <span class="note">History keeps the earlier text.</span>
  </div>
</form>

<style>
  form {
    display: grid;
    gap: var(--space-3);
  }
</style>

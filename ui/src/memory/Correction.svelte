<!-- Rewrites a memory's text. The earlier text stays in its history. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import type { Memory } from "../bindings";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { dismisses } from "../controls/keys";
  import TextArea from "../controls/TextArea.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";

  let { memory, ondone }: { memory: Memory; ondone: (changed: boolean) => void } = $props();
  const saving = new Task();
  // Copied once: a reload of the memory must not overwrite what is being typed.
  let text = $state(untrack(() => memory.memory));

  async function save() {
    const changed = text.trim() !== memory.memory;
    if (changed) {
      await api.editMemory(memory.id, text.trim());
      changes.announce();
    }
    ondone(changed);
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (text.trim() !== "") void saving.run(save);
  }

  // Captured, so that Escape leaves the correction before it can close the panel.
  function onkeydowncapture(event: KeyboardEvent) {
    if (!dismisses(event)) return;
    event.preventDefault();
    if (!saving.running) ondone(false);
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
    <button type="button" class="button" disabled={saving.running} onclick={() => ondone(false)}>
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

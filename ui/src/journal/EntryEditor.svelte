<!-- Today's entry, as it is being written. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { isDialogOpen } from "../controls/keys";
  import Keys from "../controls/Keys.svelte";
  import { holdsMod } from "../controls/shortcut";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { draft } from "./draft.svelte";

  const saving = new Task();
  const isLoaded = $derived(draft.text !== undefined);
  const ready = $derived(Boolean(draft.text?.trim()) && !saving.running);
  let field: HTMLTextAreaElement;

  $effect(() => {
    if (changes.count > 0) untrack(() => void draft.refresh());
  });
  $effect(() => {
    if (isLoaded && !isDialogOpen()) field.focus();
  });
  onDestroy(() => void draft.save());

  async function save() {
    if (!ready) return;
    field.focus();
    await saving.run(() => draft.finish());
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || !holdsMod(event)) return;
    event.preventDefault();
    void save();
  }
</script>

<div class="editor">
  <textarea
    class="field"
    dir="auto"
    rows={6}
    autocomplete="off"
    placeholder="How was your day?"
    aria-label="Today’s entry"
    data-testid="entry-text"
    disabled={!isLoaded}
    readonly={saving.running}
    bind:this={field}
    bind:value={() => draft.text ?? "", (text) => draft.type(text)}
    onblur={() => draft.save()}
    {onkeydown}></textarea>
  <ErrorNotice
    error={saving.error ?? draft.error}
    onretry={saving.error ? save : () => (isLoaded ? draft.save() : draft.refresh())}
  />
  <div class="buttons">
    <button
      type="button"
      class="button primary"
      data-testid="entry-save"
      disabled={!ready}
      onclick={save}
    >
      Save entry
    </button>
    <Keys shortcut="Mod+Enter" />
    <span class="note" data-testid="draft-state">
      {#if !draft.text?.trim()}
        Rosemary learns from it, and does not reply.
      {:else if !draft.isUnsaved}
        Draft kept. Nothing is learned until you save.
      {/if}
    </span>
  </div>
</div>

<style>
  .editor {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  textarea.field {
    min-height: 5rem;
    resize: vertical;
  }

  .note {
    margin-left: auto;
  }
</style>

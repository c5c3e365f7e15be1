<!-- Shows what an erasure would reach, asks, and gives the receipt. -->
<script lang="ts">
  import type { ErasureTarget } from "../bindings";
  import Dialog from "../controls/Dialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import Working from "../controls/Working.svelte";
  import { changes } from "../state/changes.svelte";
  import ErasePreview from "./ErasePreview.svelte";
  import EraseReceipt from "./EraseReceipt.svelte";
  import { erasure } from "./erasure.svelte";

  const { preview, erasing } = erasure;

  // The preview follows the vault, but not through the erasure's own changes.
  $effect(() => {
    if (changes.count > 0 && !erasing.running) void preview.refresh();
  });

  function question(target: ErasureTarget): string {
    switch (target.kind) {
      case "memory":
        return "Erase this memory?";
      case "conversation":
        return "Erase this conversation?";
      case "text":
        return `Erase “${target.value}”?`;
      case "entity":
        return `Erase everything about “${target.value}”?`;
      case "import":
        return "Undo this import?";
      case "everything":
        return "Erase everything?";
    }
  }
</script>

<Dialog
  title={erasure.target ? question(erasure.target) : "Erased"}
  busy={erasing.running}
  onclose={() => erasure.close()}
>
  <ErrorNotice error={erasing.error} />
  {#if erasure.receipt}
    <EraseReceipt receipt={erasure.receipt} />
  {:else if preview.value}
    <ErasePreview preview={preview.value} />
    {#if erasure.target?.kind === "import"}
      <p class="note">The files that you imported are not touched, and can be imported again.</p>
    {/if}
  {:else if preview.error}
    <ErrorNotice error={preview.error} onretry={() => preview.reset()} />
  {:else}
    <Working>Finding everything that this would reach…</Working>
  {/if}

  {#snippet footer()}
    {#if erasure.receipt}
      <button
        type="button"
        class="button primary"
        data-testid="erase-close"
        onclick={() => erasure.close()}
        {@attach takeFocus}
      >
        Done
      </button>
    {:else}
      {#if erasing.running}<Working>Erasing from every file…</Working>{/if}
      <button
        type="button"
        class="button"
        disabled={erasing.running}
        onclick={() => erasure.close()}
      >
        Cancel
      </button>
      {#if preview.value}
        <button
          type="button"
          class="button primary danger"
          data-testid="erase-confirm"
          disabled={erasing.running}
          onclick={() => erasure.confirm()}
        >
          Erase for good
        </button>
      {/if}
    {/if}
  {/snippet}
</Dialog>

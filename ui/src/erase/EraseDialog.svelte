<!-- Shows what an erasure would reach, asks, and gives the receipt. -->
<script lang="ts">
  import type { ErasureTarget } from "../bindings";
  import StaleBackups from "../backups/StaleBackups.svelte";
  import Caution from "../controls/Caution.svelte";
  import Dialog from "../controls/Dialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import Working from "../controls/Working.svelte";
  import { changes } from "../state/changes.svelte";
  import { formatCount } from "../text/amounts";
  import DoubtfulSentences from "./DoubtfulSentences.svelte";
  import ErasePreview from "./ErasePreview.svelte";
  import EraseReceipt from "./EraseReceipt.svelte";
  import { erasure } from "./erasure.svelte";
  import RelatedConversations from "./RelatedConversations.svelte";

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
      case "entity_id":
        return `Erase everything about “${erasure.name ?? "this name"}”?`;
      case "import":
        return "Erase this import?";
      case "everything":
        return erasure.particulars.profileOnly
          ? "Erase everything in this profile?"
          : "Erase everything?";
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
    {#if erasure.movedTo !== null}
      <p class="words" data-testid="erase-moved">
        That profile is gone, so you are now in “{erasure.movedTo}”.
      </p>
    {/if}
    {#if !erasure.receipt.matched_nothing}<StaleBackups erasedAt={erasure.receipt.erased_at} />{/if}
    <EraseReceipt receipt={erasure.receipt} />
  {:else if preview.value}
    {const { related, doubtful, forbidden_names, matches_nothing } = $derived(preview.value)}
    <ErasePreview preview={preview.value}>
      {#if erasure.loss !== "" && !matches_nothing}
        <Caution><span data-testid="discarded">This also discards {erasure.loss}.</span></Caution>
      {/if}
      {#if doubtful.length > 0}
        <DoubtfulSentences
          {doubtful}
          ticked={erasure.meant}
          disabled={erasing.running}
          ontick={(ids) => erasure.mean(ids)}
        />
      {/if}
      {#if related.length > 0}
        <RelatedConversations
          {related}
          ticked={erasure.also}
          disabled={erasing.running}
          ontick={(ids) => erasure.tick(ids)}
        />
      {/if}
      {#if erasure.target?.kind === "everything"}
        <Caution>
          Programs that are connected to {erasure.particulars.profileOnly ? "this" : "a"} profile will
          be revoked. Those that may use every profile stay connected.
        </Caution>
      {/if}
      {#if forbidden_names > 0}
        <Caution>
          This also drops {formatCount(forbidden_names, "name")} that you asked Rosemary never to remember.
        </Caution>
      {/if}
      {#if !matches_nothing}<StaleBackups />{/if}
      {#if erasure.name !== null && !matches_nothing}
        <label class="check">
          <input
            type="checkbox"
            data-testid="erase-forbid"
            disabled={erasing.running}
            bind:checked={erasure.forbidsName}
          />
          Never remember this name again
        </label>
      {/if}
    </ErasePreview>
    {#if erasure.target?.kind === "import"}
      <p class="note">The files that you imported are not touched, and can be imported again.</p>
    {/if}
  {:else if preview.error}
    <ErrorNotice error={preview.error} onretry={() => erasure.startOver()} />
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
      {#if erasing.running}<Working>
          Erasing from every file…
        </Working>{:else if preview.value && !erasure.ready}<Working>Counting again…</Working>{/if}
      <button
        type="button"
        class="button"
        disabled={erasing.running}
        onclick={() => erasure.close()}
      >
        Cancel
      </button>
      {#if preview.value && !preview.value.matches_nothing}
        <button
          type="button"
          class="button primary danger"
          data-testid="erase-confirm"
          disabled={erasing.running || !erasure.ready}
          onclick={() => erasure.confirm()}
        >
          Erase for good
        </button>
      {/if}
    {/if}
  {/snippet}
</Dialog>

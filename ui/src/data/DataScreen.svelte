<!-- The Your data screen: taking it out, bringing it in, and erasing it. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import ScreenHeader from "../shell/ScreenHeader.svelte";
  import DataRow from "./DataRow.svelte";
  import EraseField from "./EraseField.svelte";
  import ImportSummary from "./ImportSummary.svelte";
  import { transfer } from "./transfer.svelte";

  const { exporting, importing } = transfer;

  // It has been seen, and leaving may be the way to its remedy, such as getting the models.
  onDestroy(() => (importing.error = null));
</script>

<ScreenHeader title="Your data" />
<div class="scroller">
  <div class="page">
    <h2>Export and import</h2>
    <div class="card">
      <DataRow
        title="Export everything"
        description="Conversations, memories and their history, in one unencrypted JSON file that Rosemary can import again."
      >
        {#snippet action()}
          <button
            type="button"
            class="button"
            data-testid="export"
            disabled={exporting.running}
            onclick={() => transfer.export()}
          >
            {exporting.running ? "Exporting…" : "Export…"}
          </button>
        {/snippet}
        {#if transfer.exportedTo}
          <p class="words saved" role="status">Saved to {transfer.exportedTo}</p>
        {/if}
        <ErrorNotice error={exporting.error} />
      </DataRow>
      <DataRow
        title="Import a file"
        description="Conversations as JSON lines, a list of memories, or an export from Rosemary."
      >
        {#snippet action()}
          <button
            type="button"
            class="button"
            data-testid="import"
            disabled={importing.running}
            onclick={() => transfer.import()}
          >
            {importing.running ? "Importing…" : "Import…"}
          </button>
        {/snippet}
        {#if transfer.report}<ImportSummary report={transfer.report} />{/if}
        <ErrorNotice error={importing.error} />
      </DataRow>
    </div>

    <h2>Erase</h2>
    <p class="quiet">
      Erasing cannot be undone, so you always see what would go before you confirm.
    </p>
    <div class="card">
      <DataRow
        title="A phrase"
        description="The memories and the sentences of messages that hold it, in any letter case."
      >
        <EraseField kind="text" label="Phrase to erase" />
      </DataRow>
      <DataRow
        title="Everything about a person or thing"
        description="The memories that mention them, and the words that those came from."
      >
        <EraseField kind="entity" label="Name of a person or thing" />
      </DataRow>
      <DataRow
        title="Everything"
        description="Every conversation and every memory. The models stay installed."
      >
        {#snippet action()}
          <button
            type="button"
            class="button danger"
            onclick={() => erasure.begin({ kind: "everything" })}
          >
            Erase everything…
          </button>
        {/snippet}
      </DataRow>
    </div>
  </div>
</div>

<style>
  .scroller {
    position: relative;
    overflow-y: auto;
  }

  .page {
    max-width: var(--measure);
    margin: auto;
    padding: var(--space-5) var(--space-5) 0;
  }

  .card {
    margin: var(--space-3) 0 var(--space-6);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }

  .saved {
    color: var(--accent);
  }
</style>

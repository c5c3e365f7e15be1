<!-- The chosen files: what they hold, the dates to take from them, and their import. -->
<script lang="ts">
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import ProgressBar from "../controls/ProgressBar.svelte";
  import { formatList } from "../text/amounts";
  import DateRange from "./DateRange.svelte";
  import { describeContents, describeWaits } from "./describe";
  import { holdsNew, importer } from "./importer.svelte";
  import ReportDetails from "./ReportDetails.svelte";
  import WhoIsYou from "./WhoIsYou.svelte";

  const NAMES_SHOWN = 3;

  const { survey, importing } = importer;
  const found = $derived(survey.value);
  const title = $derived.by(() => {
    const names = importer.names ?? ["Your files"];
    const more = names.length - NAMES_SHOWN;
    return formatList(more > 0 ? [...names.slice(0, NAMES_SHOWN), `${more} more`] : names);
  });

  /** The button that led here is gone, both once files are chosen and once they are being imported. */
  function keepFocus(region: HTMLElement) {
    if (importing.running || document.activeElement === document.body) takeFocus(region);
  }

  /** Leaving a date recounts, which would move the button from under the pointer before it is released. */
  const onmousedown = (event: MouseEvent) => event.preventDefault();
</script>

<div role="group" aria-label={title} tabindex="-1" {@attach keepFocus}>
  <CardRow {title} description={found ? describeContents(found) : ""}>
    {#if importer.stopped}
      <p role="status">
        Stopped. What was already stored stays, and importing again adds the rest.
      </p>
    {/if}
    {#if importing.running}
      <ProgressBar progress={importer.progress} doing="Importing" />
    {:else if found}
      <ReportDetails report={found} skipping="Will skip" />
      {#if found.speakers.length > 0}<WhoIsYou
          speakers={found.speakers}
          me={importer.me}
          onchoose={(name) => importer.goBy(name)}
        />{/if}
      <p role="status">
        {holdsNew(found) ? describeWaits(found) : "There is nothing new to import."}
      </p>
    {:else if survey.error}
      <ErrorNotice
        error={survey.error}
        onretry={survey.error.code === "invalid_input" ? undefined : () => survey.reset()}
      />
    {:else}
      <ProgressBar progress={importer.progress} doing="Reading what it holds" />
    {/if}
    <ErrorNotice error={importing.error ?? importer.stopping.error ?? importer.choosing.error} />

    <div class="foot">
      {#if !importing.running}<DateRange />{/if}
      <div class="buttons">
        <button
          type="button"
          class="button"
          {onmousedown}
          onclick={() => (importing.running ? importer.stop() : importer.forget())}
        >
          {importing.running ? "Stop" : "Cancel"}
        </button>
        {#if !importing.running}
          <button
            type="button"
            class="button primary"
            data-testid="import-start"
            disabled={!importer.canImport}
            {onmousedown}
            onclick={() => importer.start()}
          >
            Import
          </button>
        {/if}
      </div>
    </div>
  </CardRow>
</div>

<style>
  .foot {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: var(--space-3);
  }

  .buttons {
    margin-left: auto;
  }
</style>

<!-- What an import brought in, and what it skipped and why. -->
<script lang="ts">
  import type { ImportReport } from "../bindings";
  import CardRow from "../controls/CardRow.svelte";
  import { takeFocus } from "../controls/focus";
  import { describeContents } from "./describe";
  import { holdsNew, importer } from "./importer.svelte";
  import ReportDetails from "./ReportDetails.svelte";

  let { report }: { report: ImportReport } = $props();
</script>

<div role="status" data-testid="import-report">
  <CardRow
    title={holdsNew(report) ? "Imported" : "There was nothing new"}
    description={describeContents(report)}
  >
    {#snippet action()}
      <button type="button" class="button" onclick={() => importer.forget()} {@attach takeFocus}>
        Done
      </button>
    {/snippet}
    <ReportDetails {report} skipping="Skipped" unfolded />
  </CardRow>
</div>

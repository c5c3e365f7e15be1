<!-- Exporting in each format, and making and restoring a backup. -->
<script lang="ts">
  import * as api from "../api";
  import BackupsRow from "../backups/BackupsRow.svelte";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import Choice from "../controls/Choice.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { profiles } from "../state/profiles.svelte";
  import { recovery } from "../vault/recovery.svelte";
  import { vault } from "../vault/vault.svelte";
  import { copies } from "./copies.svelte";
  import CopyOutcome from "./CopyOutcome.svelte";

  type ExportFormat = "json" | "md" | "csv";

  const FORMATS: [ExportFormat, string][] = [
    ["json", "JSON"],
    ["md", "Markdown"],
    ["csv", "CSV"],
  ];
  const USES: Record<ExportFormat, string> = {
    json: "Everything, with its history, in a file that Rosemary can import again.",
    md: "Your memories and conversations, for reading.",
    csv: "Your memories, for a spreadsheet.",
  };

  const { exported, backedUp } = copies;
  let format = $state<ExportFormat>("json");
  let allProfiles = $state(false);
</script>

<Card title="Export and backup">
  <CardRow title="Export" description="{USES[format]} An export is never encrypted.">
    {#snippet action()}
      <Choice label="Format of the export" options={FORMATS} bind:value={format} />
      <button
        type="button"
        class="button"
        data-testid="export"
        disabled={exported.saving.running}
        onclick={() =>
          exported.save(() => api.exportVault(format, profiles.several && !allProfiles))}
      >
        Export…
      </button>
    {/snippet}
    {#if profiles.several}
      <label class="check">
        <input type="checkbox" bind:checked={allProfiles} />Include the other profiles
      </label>
    {/if}
    <CopyOutcome copy={exported} />
  </CardRow>
  <CardRow
    title="Backup"
    description="An exact copy of the vault. {vault.encrypted
      ? 'It is encrypted, as the vault is.'
      : 'Without a passphrase, it is not encrypted.'}"
  >
    {#snippet action()}
      <button type="button" class="button" onclick={() => recovery.chooseBackup()}>Restore…</button>
      <button
        type="button"
        class="button"
        data-testid="back-up"
        disabled={backedUp.saving.running}
        onclick={() => backedUp.save(api.backUp)}
      >
        Back up…
      </button>
    {/snippet}
    <CopyOutcome copy={backedUp} />
    <ErrorNotice error={recovery.choosing.error} />
  </CardRow>
  <BackupsRow />
</Card>

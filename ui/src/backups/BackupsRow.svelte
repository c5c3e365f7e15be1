<!-- How the automatic backups stand, with the ways to set them up, change, mend and stop them. -->
<script lang="ts">
  import * as api from "../api";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import BackupList from "./BackupList.svelte";
  import { backups, madeBefore } from "./backups.svelte";
  import { describeSchedule } from "./schedule";
  import ScheduleDialog from "./ScheduleDialog.svelte";

  const OFF = "Off. Rosemary can keep copies in a folder of your choice, best on another disk.";

  const status = live(api.automaticBackups);
  const failure = live(api.backupFailure);
  const schedule = $derived(status.value?.schedule ?? null);
  const made = $derived(madeBefore(status.value?.backups ?? []));
  const { changing } = backups;
</script>

<CardRow title="Automatic backups" description={schedule ? describeSchedule(schedule) : OFF}>
  {#snippet action()}
    {#if schedule}
      <button
        type="button"
        class="button"
        data-testid="stop-backups"
        disabled={changing.running}
        onclick={() => backups.change(api.stopBackups)}
      >
        Turn off
      </button>
    {/if}
    <button
      type="button"
      class="button"
      data-testid="set-up-backups"
      disabled={!status.value || changing.running}
      onclick={() => backups.edit()}
    >
      {schedule ? "Change…" : "Set up…"}
    </button>
  {/snippet}
  {#if changing.running}
    <Working>Working…</Working>
  {:else}
    <ErrorNotice
      error={changing.error ?? status.error ?? failure.value ?? null}
      onretry={() => backups.change(api.retryBackup)}
    />
  {/if}
  {#if made.length > 0}
    <div><BackupList items={made} /></div>
  {:else if schedule && !failure.value}
    <p class="note words">
      The first will be made in {schedule.folder}, once there is something to keep.
    </p>
  {/if}
</CardRow>

{#if backups.editing && status.value}
  <ScheduleDialog present={schedule} />
{/if}

<!-- Asks where automatic backups go, how often they are made and how many are kept. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import type { Schedule } from "../bindings";
  import Choice from "../controls/Choice.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { Task } from "../state/task.svelte";
  import { formatCount } from "../text/amounts";
  import { vault } from "../vault/vault.svelte";
  import { backups } from "./backups.svelte";
  import { nameInterval, offer, USUAL } from "./schedule";

  let { present }: { present: Schedule | null } = $props();

  const start = untrack(() => present ?? USUAL);
  const intervals = offer([1, 3, 7, 30], start.every_days, nameInterval);
  const counts = offer(
    [2, 5, 10, 30],
    start.keep,
    (count) => `The last ${formatCount(count, "backup")}`,
  );
  const choosing = new Task();
  let everyDays = $state(start.every_days);
  let keep = $state(start.keep);
  let chosen = $state<string | null>(null);
  const folder = $derived(chosen ?? present?.folder);

  const choose = () =>
    choosing.run(async () => (chosen = (await api.chooseBackupFolder()) ?? chosen));
</script>

<ConfirmDialog
  title="Automatic backups"
  action={present ? "Save" : "Turn on"}
  working="Making a backup…"
  task={backups.saving}
  ready={folder !== undefined}
  onconfirm={() => backups.start(everyDays, keep, chosen !== null)}
  onclose={() => (backups.editing = false)}
>
  <p class="quiet">
    One is made now, and the next ones while Rosemary is open. An older one goes only once a newer
    one has been checked.
    {vault.encrypted
      ? "They are encrypted, as the vault is."
      : "Without a passphrase, they are not encrypted."}
  </p>
  <div class="folder">
    <p class={["words", { quiet: !folder }]} data-testid="backup-folder">
      {folder ?? "A folder on another disk is safest."}
    </p>
    <button type="button" class="button" data-testid="choose-backup-folder" onclick={choose}>
      Choose a folder…
    </button>
  </div>
  <ErrorNotice error={choosing.error} />
  <div class="numbers">
    <div class="labelled">
      <span aria-hidden="true">How often</span>
      <Choice label="How often" options={intervals} bind:value={everyDays} />
    </div>
    <div class="labelled">
      <span aria-hidden="true">Keep</span>
      <Choice label="Keep" options={counts} bind:value={keep} />
    </div>
  </div>
</ConfirmDialog>

<style>
  .folder {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2) var(--space-3);
  }

  .numbers {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr));
    gap: var(--space-3);
  }
</style>

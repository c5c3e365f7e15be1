<!-- Keeps background work in view: what waits, what failed, and what stands in its way. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Download from "@lucide/svelte/icons/download";
  import * as api from "../api";
  import BackupOffer from "../backups/BackupOffer.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import IconButton from "../controls/IconButton.svelte";
  import Working from "../controls/Working.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { live } from "../state/changes.svelte";
  import { needsModels } from "../state/failure";
  import { navigation } from "../state/navigation.svelte";
  import { setup } from "../state/setup.svelte";
  import { formatCount } from "../text/amounts";
  import { layout } from "./layout.svelte";

  const queue = backlog.status;
  const backupFailure = live(api.backupFailure);
  const mustConfirmDate = live(api.mustConfirmDate);
  const folders = live(api.watchedFolders);
  const unreachable = $derived(folders.value?.filter(({ fault }) => fault !== null).length ?? 0);
  const blocked = $derived(queue.value?.blocked ?? null);
  const offeredByNotice = $derived(blocked !== null && needsModels(blocked));
  const isStuck = $derived(Boolean(queue.error ?? blocked ?? queue.value?.failed.length));
</script>

{#if layout.isRail && (isStuck || backupFailure.value || mustConfirmDate.value || unreachable > 0)}
  <div class="sign">
    <IconButton
      label="Background work needs attention"
      icon={CircleAlert}
      size={16}
      class="danger"
      onclick={() => navigation.go(isStuck ? "settings" : unreachable > 0 ? "import" : "privacy")}
    />
  </div>
{/if}
<section aria-label="Background work" hidden={layout.isRail}>
  <ErrorNotice error={queue.error} onretry={() => queue.refresh()} />
  {#if queue.value}
    {const { waiting, failed, unembedded, paused } = $derived(queue.value)}
    {#if failed.length > 0}
      <button type="button" class="note failed" onclick={() => navigation.go("settings")}>
        <CircleAlert size={13} />{formatCount(failed.length, "item")} could not be read
      </button>
    {/if}
    {#if waiting > 0 && (blocked || paused)}
      <p class="note">{formatCount(waiting, "item")} {paused ? "paused" : "waiting"}</p>
    {:else if waiting > 0}
      <Working>{formatCount(waiting, "item")} left to read</Working>
    {/if}
    {#if unembedded > 0 && (blocked || paused)}
      <p class="note" data-testid="search-update">Search update paused</p>
    {:else if unembedded > 0}
      <Working>
        <span data-testid="search-update">Updating search… {unembedded.toLocaleString()} left</span>
      </Working>
    {:else if waiting === 0 && failed.length === 0 && !blocked && unreachable === 0 && setup.complete}
      <p class="note"><Check size={13} />Up to date</p>
    {/if}
  {/if}
  <ErrorNotice error={blocked} />
  <ErrorNotice error={backupFailure.value ?? null} />
  {#if unreachable > 0}
    <button
      type="button"
      class="note failed"
      data-testid="unreachable-folders"
      onclick={() => navigation.go("import")}
    >
      <CircleAlert size={13} />{formatCount(unreachable, "folder")} out of reach
    </button>
  {/if}
  {#if mustConfirmDate.value}
    <button type="button" class="note failed" onclick={() => navigation.go("privacy")}>
      <CircleAlert size={13} />Confirm today’s date
    </button>
  {/if}
  {#if (setup.pull.running || !setup.complete) && !offeredByNotice}
    <button type="button" class="button" onclick={() => setup.open()}>
      <Download size={14} />{setup.pull.running ? "Getting the models…" : "Get the models"}
    </button>
  {/if}
  <BackupOffer />
</section>

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: 0 var(--space-4) var(--space-3) 1.0625rem;
  }

  section[hidden] {
    display: none;
  }

  .sign {
    display: flex;
    margin: 0 var(--space-2) var(--space-2);
  }

  .failed {
    color: var(--danger);
  }

  .failed:hover {
    text-decoration: underline;
  }

  p,
  .failed {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }
</style>

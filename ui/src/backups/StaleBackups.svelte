<!-- The automatic backups that an erasure does not reach. Once it is done, it offers to replace them. -->
<script lang="ts">
  import * as api from "../api";
  import Caution from "../controls/Caution.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import { formatCount } from "../text/amounts";
  import BackupList from "./BackupList.svelte";
  import { backups, madeBefore } from "./backups.svelte";

  /** Left out in a preview. */
  let { erasedAt }: { erasedAt?: string } = $props();

  const status = live(api.automaticBackups);
  const stale = $derived(madeBefore(status.value?.backups ?? [], erasedAt));
  const { changing } = backups;
  let replaced = $state(false);
  const replaceable = $derived(Boolean(status.value?.schedule) && !replaced);

  const replace = () =>
    backups.change(async () => {
      await api.replaceBackups();
      await status.refresh();
      replaced = true;
    });
</script>

<ErrorNotice error={status.error} onretry={() => status.refresh()} />
{#if stale.length > 0}
  <div class="stale" data-testid="stale-backups">
    <Caution>
      {formatCount(stale.length, "backup")} that Rosemary made may still hold these words.
      {#if !replaceable}
        Remove the files yourself to be rid of them.
      {:else if erasedAt}
        Replacing makes a new backup, and then removes the older ones.
      {:else}
        You can replace them afterwards.
      {/if}
    </Caution>
    {#if erasedAt}
      <div><BackupList items={stale} /></div>
      <ErrorNotice error={changing.error} />
      {#if changing.running}
        <Working>Making a new backup…</Working>
      {:else if replaceable}
        <div>
          <button type="button" class="button" data-testid="replace-backups" onclick={replace}>
            Replace with a new backup
          </button>
        </div>
      {/if}
    {/if}
  </div>
{:else if replaced}
  <p class="done" role="status" data-testid="backups-replaced">
    The automatic backups were replaced with a new one.
  </p>
{/if}

<style>
  .stale {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
</style>

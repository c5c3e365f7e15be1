<!-- One watched folder: what it has brought, what is wrong in it, and the ways to sync, stop and undo it. -->
<script lang="ts">
  import * as api from "../api";
  import type { WatchedFolder } from "../bindings";
  import CardRow from "../controls/CardRow.svelte";
  import Caution from "../controls/Caution.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { formatCount, formatList } from "../text/amounts";
  import SkipList from "./SkipList.svelte";
  import { describeSync, watching } from "./watching.svelte";
  import WhoIsYou from "./WhoIsYou.svelte";

  let { folder }: { folder: WatchedFolder } = $props();
  const { id, path, me, files, messages, fault, skipped } = $derived(folder);
  const name = $derived(path.split(/[\\/]/).at(-1) || path);
  const report = $derived(watching.report?.folder.id === id ? watching.report : null);
  const description = $derived(
    [
      formatCount(files, "file"),
      formatCount(messages, "message"),
      ...(me.length > 0 ? [`You are ${formatList(me)}`] : []),
    ].join(" · "),
  );

  const goBy = (speaker: string | null) =>
    watching.sync(() => api.watchFolderAs(id, speaker === null ? [] : [speaker]));
</script>

<CardRow title={name} {description}>
  {#snippet action()}
    <button
      type="button"
      class="button"
      data-testid="sync-folder"
      aria-label="Sync now: {name}"
      disabled={watching.syncing.running}
      onclick={() => watching.sync(() => api.syncFolder(id))}
    >
      Sync now
    </button>
    <button
      type="button"
      class="button"
      data-testid="stop-watching"
      aria-label="Stop watching {name}"
      title="What it brought stays"
      onclick={() => watching.stop(id)}
    >
      Stop watching
    </button>
    {#if messages > 0}
      <button
        type="button"
        class="button danger"
        data-testid="erase-folder"
        aria-label="Erase what {name} brought"
        onclick={() => erasure.begin({ kind: "import", value: id })}
      >
        Erase…
      </button>
    {/if}
  {/snippet}
  <p class="note words" data-testid="watched-folder">{path}</p>
  {#if fault !== null}
    <ErrorNotice error={{ code: "file_failed", message: fault }} />
  {:else if report}
    <p role="status" data-testid="sync-report">{describeSync(report)}</p>
    {#each report.notes as note, at (at)}<Caution>{note}</Caution>{/each}
    {#if report.speakers.length > 0}
      <WhoIsYou speakers={report.speakers} me={me[0] ?? null} onchoose={goBy} />
    {/if}
  {/if}
  <SkipList
    {skipped}
    summary="{formatCount(skipped.length, 'file')} could not be read whole"
    unfolded
  />
</CardRow>

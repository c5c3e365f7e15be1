<!-- The folders that Rosemary keeps in step, and the way to add one. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import WatchedFolderRow from "./WatchedFolderRow.svelte";
  import { watching } from "./watching.svelte";

  const folders = live(api.watchedFolders);
  const { syncing, stopping } = watching;
</script>

<Card title="Watched folders">
  {#each folders.value ?? [] as folder (folder.id)}<WatchedFolderRow {folder} />{/each}
  <CardRow
    title={folders.value?.length ? "Another folder" : "Learn from your notes as you write them"}
    description="Rosemary follows new, edited and removed notes, and the histories of Claude Code and Codex. It never writes in the folder."
  >
    {#snippet action()}
      <button
        type="button"
        class="button"
        data-testid="watch-folder"
        disabled={syncing.running}
        onclick={() => watching.sync(api.watchFolder)}
      >
        Watch a folder…
      </button>
    {/snippet}
    {#if syncing.running}<Working>Reading…</Working>{/if}
    <ErrorNotice error={syncing.error ?? stopping.error} />
    <ErrorNotice error={folders.error} onretry={() => folders.refresh()} />
  </CardRow>
</Card>

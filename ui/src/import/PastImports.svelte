<!-- This profile's earlier imports, newest first, each with its undo. -->
<script lang="ts">
  import * as api from "../api";
  import type { PastImport } from "../bindings";
  import { formatMoment } from "../calendar/format";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { live } from "../state/changes.svelte";
  import { formatCounts, formatList } from "../text/amounts";
  import { importer } from "./importer.svelte";

  // A watched folder has its own row, with the same undo.
  const imports = live(async () => {
    const [all, watched] = await Promise.all([api.pastImports(), api.watchedFolders()]);
    return all.filter(({ id }) => watched.every((folder) => folder.id !== id));
  });

  function describe({ imported_at, messages, memories }: PastImport): string {
    const counts = formatCounts({ message: messages, memory: memories });
    return [formatMoment(imported_at), counts].filter(Boolean).join(" · ");
  }
</script>

<ErrorNotice error={imports.error} onretry={() => imports.refresh()} />
{#if imports.value?.length}
  <Card
    title="Past imports"
    note="Erasing one takes what it brought, and what was learned only from it."
  >
    {#each imports.value as past (past.id)}
      {const title = $derived(formatList(past.formats) || "Import")}
      <CardRow {title} description={describe(past)}>
        {#snippet action()}
          <button
            type="button"
            class="button danger"
            aria-label="Erase {title}, {formatMoment(past.imported_at)}"
            disabled={importer.importing.running}
            onclick={() => erasure.begin({ kind: "import", value: past.id })}
          >
            Erase…
          </button>
        {/snippet}
      </CardRow>
    {/each}
  </Card>
{/if}

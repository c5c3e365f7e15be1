<!-- What an import has taught so far, the most important first. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import LineGroup from "../memory/LineGroup.svelte";
  import MemoryLine from "../memory/MemoryLine.svelte";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { formatCount } from "../text/amounts";
  import { importer } from "./importer.svelte";

  const FIRST = 8;
  const STEP = 40;

  let limit = $state(FIRST);
  // Learning goes on long after the report has been closed, so the latest import stays here.
  const learned = live(async () => {
    const id = importer.report?.id ?? (await api.pastImports())[0]?.id;
    return id === undefined ? null : api.learnedByImport(id, limit);
  });

  function showMore() {
    limit = Math.min(api.MOST_ROWS, limit + STEP);
    void learned.refresh();
  }
</script>

<ErrorNotice error={learned.error} onretry={() => learned.reset()} />
{#if learned.value?.total}
  {const { title, rows, total } = $derived(learned.value)}
  <Card
    {title}
    note="{formatCount(total, 'memory')} from the latest import, the most important first."
  >
    <div class="inside">
      <LineGroup>
        <ul aria-label={title}>
          {#each rows as row (row.memory.id)}<MemoryLine {row} testid="import-learned" />{/each}
        </ul>
      </LineGroup>
      <div class="buttons">
        <button
          type="button"
          class="button"
          data-testid="import-about"
          onclick={() => navigation.go("about")}
        >
          See About you
        </button>
        {#if total > rows.length && limit < api.MOST_ROWS}
          <button type="button" class="button plain" data-testid="import-more" onclick={showMore}>
            Show more ({(total - rows.length).toLocaleString()} left)
          </button>
        {/if}
      </div>
    </div>
  </Card>
{/if}

<style>
  .inside {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4) var(--space-4);
  }
</style>

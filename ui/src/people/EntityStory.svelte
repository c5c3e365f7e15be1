<!-- What is remembered of one entity: what is true now, what is to come, and what happened when. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { filters } from "../memories/filters.svelte";
  import LineGroup from "../memory/LineGroup.svelte";
  import MemoryLine from "../memory/MemoryLine.svelte";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";

  const FIRST = 20;

  let { id }: { id: string } = $props();
  let limit = FIRST;
  const story = live(() => api.entityStory(id, limit));

  function showMore() {
    if (limit < api.MOST_ROWS) {
      limit = Math.min(api.MOST_ROWS, limit * 5);
      void story.refresh();
    } else {
      filters.reset();
      filters.entity = id;
      navigation.go("memories");
    }
  }
</script>

<ErrorNotice error={story.error} onretry={() => story.reset()} />
{#if story.loading}<Working>Loading…</Working>{/if}
<LineGroup>
  {#each story.value ?? [] as { title, rows, total }, at (title)}
    <section data-testid="entity-section">
      <h3>{title}</h3>
      <ul aria-label={title}>
        {#each rows as row (row.memory.id)}
          <MemoryLine
            {row}
            testid="entity-memory"
            dated={at > 0 || (row.memory.claim?.kind ?? "state") !== "state"}
          />
        {/each}
      </ul>
      {#if total > rows.length}
        <button type="button" class="note text-button" onclick={showMore}>
          Show more ({(total - rows.length).toLocaleString()} left)
        </button>
      {/if}
    </section>
  {/each}
</LineGroup>

<style>
  ul {
    margin-top: var(--space-1);
  }
</style>

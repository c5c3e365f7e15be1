<!-- A memory under review, with the words that it rests on. -->
<script lang="ts">
  import type { Listed } from "../bindings";
  import { formatRecent } from "../calendar/format";
  import { nameSource } from "../memory/origins";
  import { navigation } from "../state/navigation.svelte";

  let { row, id }: { row: Listed; id?: string } = $props();
  const { memory, mentioned_at } = $derived(row);
  const source = $derived(memory.sources.at(-1));
</script>

<div>
  <p {id} class="words claim" data-testid="review-text">{memory.memory}</p>
  {#if source}<blockquote class="words quiet" data-testid="review-quote">
      {source.quote}
    </blockquote>{/if}
  <p class="note">
    <bdi>{nameSource(row)}</bdi> · <time datetime={mentioned_at}>{formatRecent(mentioned_at)}</time>
    ·
    <button
      type="button"
      class="text-button"
      data-testid="review-open"
      onclick={() => (navigation.memoryId = memory.id)}
    >
      Details
    </button>
  </p>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-3);
  }

  blockquote {
    padding-left: var(--space-3);
    border-left: 2px solid var(--line-strong);
  }
</style>

<!-- What was left out of some files, and why. -->
<script lang="ts">
  import type { Skip } from "../bindings";
  import PagedList from "../controls/PagedList.svelte";

  let { skipped, summary, unfolded }: { skipped: Skip[]; summary: string; unfolded: boolean } =
    $props();
</script>

{#if skipped.length > 0}
  <details open={unfolded}>
    <summary>{summary}</summary>
    <PagedList brief items={skipped} label="Skipped items">
      {#snippet row({ where, reason })}
        <p class="words" data-testid="skip"><span class="quiet">{where}:</span> {reason}</p>
      {/snippet}
    </PagedList>
  </details>
{/if}

<style>
  summary {
    width: fit-content;
    color: var(--caution);
    font-weight: 500;
  }

  .words {
    margin-top: var(--space-1);
  }
</style>

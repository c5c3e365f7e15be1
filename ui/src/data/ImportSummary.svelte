<!-- What an import brought in, and what it skipped and why. -->
<script lang="ts">
  import type { ImportReport } from "../bindings";
  import PagedList from "../controls/PagedList.svelte";
  import { formatCount } from "../text/amounts";

  let { report }: { report: ImportReport } = $props();
  const { conversations, messages, memories, skipped } = $derived(report);
</script>

<div class="report" data-testid="import-report">
  <p role="status">
    {#if conversations + messages + memories === 0}
      The file held nothing new.
    {:else}
      Imported {formatCount(conversations, "conversation")}, {formatCount(messages, "message")} and {formatCount(
        memories,
        "memory",
      )}.
    {/if}
  </p>
  {#if skipped.length > 0}
    <p class="skipped">Skipped {formatCount(skipped.length, "record")}</p>
    <PagedList brief items={skipped} label="Skipped records">
      {#snippet row({ where, reason })}
        <p class="words"><span class="quiet">{where}:</span> {reason}</p>
      {/snippet}
    </PagedList>
  {/if}
</div>

<style>
  .report {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  .skipped {
    margin-top: var(--space-2);
    color: var(--caution);
    font-weight: 500;
  }
</style>

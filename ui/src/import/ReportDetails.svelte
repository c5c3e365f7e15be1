<!-- What is new in some files, what is not, and what is skipped and why. -->
<script lang="ts">
  import type { ImportReport } from "../bindings";
  import Caution from "../controls/Caution.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import Tally from "../controls/Tally.svelte";
  import { formatCount } from "../text/amounts";
  import { describeLeftOut } from "./describe";

  let {
    report,
    skipping,
    unfolded = false,
  }: { report: ImportReport; skipping: string; unfolded?: boolean } = $props();
  const { conversations, messages, memories, skipped, notes } = $derived(report);
  const leftOut = $derived(describeLeftOut(report));
</script>

<Tally counts={{ Conversations: conversations, Messages: messages, Memories: memories }} />
{#if leftOut}<p class="quiet">{leftOut}</p>{/if}
{#each notes as note, at (at)}
  <Caution>{note}</Caution>
{/each}
{#if skipped.length > 0}
  <details open={unfolded}>
    <summary>{skipping} {formatCount(skipped.length, "item")}</summary>
    <PagedList brief items={skipped} label="Skipped items">
      {#snippet row({ where, reason })}
        <p class="words"><span class="quiet">{where}:</span> {reason}</p>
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

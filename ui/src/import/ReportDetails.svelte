<!-- What is new in some files, what is not, and what is skipped and why. -->
<script lang="ts">
  import type { ImportReport } from "../bindings";
  import Caution from "../controls/Caution.svelte";
  import Tally from "../controls/Tally.svelte";
  import { formatCount } from "../text/amounts";
  import { describeLeftOut } from "./describe";
  import SkipList from "./SkipList.svelte";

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
<SkipList {skipped} summary="{skipping} {formatCount(skipped.length, 'item')}" {unfolded} />

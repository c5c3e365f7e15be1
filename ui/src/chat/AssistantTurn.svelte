<!-- A reply, with the memories that it was given. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import MemoryChips from "./MemoryChips.svelte";

  let { text, used }: { text: string; used: Memory[] } = $props();
</script>

<article aria-label="Assistant">
  <p class="words" data-testid="reply">{text.trim()}</p>
  {#if text.trim() === ""}
    <p class="note">This reply was stopped or erased.</p>
  {/if}
  <MemoryChips label="Recalled" testid="reply-used" memories={used} />
</article>

<style>
  article {
    display: grid;
    gap: var(--space-2);
    padding-right: 6%;
  }

  .words {
    line-height: 1.6;
  }
</style>

<!-- A reply, with what it was given and the memories that it offers for deletion. -->
<script lang="ts">
  import type { Memory, Message } from "../bindings";
  import ExcerptChips from "./ExcerptChips.svelte";
  import MemoryChips from "./MemoryChips.svelte";
  import OfferedMemory from "./OfferedMemory.svelte";

  interface Props {
    text: string;
    used: Memory[];
    excerpted: Message[];
    offered: Memory[];
  }

  let { text, used, excerpted, offered }: Props = $props();
</script>

<article aria-label="Assistant">
  <p class="words" data-testid="reply">{text.trim()}</p>
  {#if text.trim() === ""}
    <p class="note">This reply was stopped or erased.</p>
  {/if}
  <MemoryChips label="Recalled" testid="reply-used" memories={used} />
  <ExcerptChips messages={excerpted} />
  {#if offered.length > 0}
    <ul aria-label="Memories to delete">
      {#each offered as memory (memory.id)}
        <OfferedMemory {memory} />
      {/each}
    </ul>
  {/if}
</article>

<style>
  article,
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  article {
    padding-right: 6%;
  }

  .words {
    line-height: 1.6;
  }
</style>

<!-- A reply, with what it was given and the memories that it offers for deletion. -->
<script lang="ts">
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import type { Memory, Message } from "../bindings";
  import CopyButton from "../controls/CopyButton.svelte";
  import IconButton from "../controls/IconButton.svelte";
  import ExcerptChips from "./ExcerptChips.svelte";
  import Markdown from "./markdown/Markdown.svelte";
  import MemoryChips from "./MemoryChips.svelte";
  import OfferedMemory from "./OfferedMemory.svelte";

  interface Props {
    text: string;
    stopped: boolean;
    used: Memory[];
    excerpted: Message[];
    offered: Memory[];
    quote?: string;
    running?: boolean;
    onretry?: () => void;
  }

  let {
    text,
    stopped,
    used,
    excerpted,
    offered,
    quote,
    running = false,
    onretry,
  }: Props = $props();

  // Those that every reply is given come last, since they say least about this one.
  const isStanding = ({ pinned, categories }: Memory) =>
    pinned || categories.includes("instructions");
  const recalled = $derived(
    [...used].sort((a, b) => Number(isStanding(a)) - Number(isStanding(b))),
  );
</script>

<article aria-label="Assistant">
  <Markdown source={text} {quote} />
  {#if text.trim() === ""}
    <p class="note">This reply was stopped or erased.</p>
  {:else if stopped}
    <p class="note" data-testid="stopped">Stopped before it was finished.</p>
  {/if}
  <MemoryChips label="Recalled" testid="reply-used" memories={recalled} />
  <ExcerptChips messages={excerpted} />
  {#if offered.length > 0}
    <ul aria-label="Memories to delete">
      {#each offered as memory (memory.id)}
        <OfferedMemory {memory} />
      {/each}
    </ul>
  {/if}
  <div class={["actions", { last: onretry }]}>
    {#if !running && text.trim() !== ""}<CopyButton {text} label="Copy the reply" />{/if}
    {#if onretry}
      <IconButton
        label="Answer again"
        icon={RotateCw}
        data-testid="retry"
        title="Answer again, in place of this reply"
        onclick={onretry}
      />
    {/if}
  </div>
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

  .actions {
    display: flex;
    min-height: 2rem;
    margin: calc(-1 * var(--space-1)) 0 calc(-1 * var(--space-3)) calc(-1 * var(--space-2));
  }

  article:not(:hover, :focus-within) .actions:not(.last) {
    opacity: 0;
  }
</style>

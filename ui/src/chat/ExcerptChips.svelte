<!-- The earlier messages that a reply drew on, each one a way to its conversation. -->
<script lang="ts">
  import type { Message } from "../bindings";
  import { formatStated } from "../calendar/format";
  import { shorten } from "../text/shorten";
  import { openConversation } from "./open";

  /** More than a chip has room for: its tooltip shows the rest. */
  const MOST_CHARS = 240;

  let { messages }: { messages: Message[] } = $props();
</script>

{#if messages.length > 0}
  <div class="chips" role="group" aria-label="Said earlier">
    <span class="note" aria-hidden="true">Said earlier</span>
    {#each messages as { id, conversation_id, content, said_on } (id)}
      {const words = $derived(shorten(content, MOST_CHARS) || "Erased")}
      <button
        type="button"
        class="chip"
        data-testid="reply-excerpt"
        title={words}
        onclick={() => openConversation(conversation_id, { messageId: id })}
      >
        <time datetime={said_on}>{formatStated(said_on)}</time>
        <span class="one-line" dir="auto">{words}</span>
      </button>
    {/each}
  </div>
{/if}

<style>
  button {
    max-width: min(18rem, 100%);
  }

  time {
    flex: none;
    font-weight: 500;
  }
</style>

<!-- The earlier messages and the documents that a reply drew on, each one a way to its place. -->
<script lang="ts">
  import type { Message } from "../bindings";
  import { formatStated } from "../calendar/format";
  import { shorten } from "../text/shorten";
  import { openConversation } from "./open";

  /** More than a chip has room for: its tooltip shows the rest. */
  const MOST_CHARS = 240;

  let { messages }: { messages: Message[] } = $props();

  const isSource = ({ role }: Message) => role !== "user" && role !== "assistant";
  const groups = $derived([
    { label: "Said earlier", members: messages.filter((message) => !isSource(message)) },
    { label: "Sources", members: messages.filter(isSource) },
  ]);
</script>

{#each groups.filter(({ members }) => members.length > 0) as { label, members } (label)}
  <div class="chips" role="group" aria-label={label}>
    <span class="note" aria-hidden="true">{label}</span>
    {#each members as message (message.id)}
      {const { id, conversation_id, content, name, said_on } = $derived(message)}
      {const words = $derived(shorten(content, MOST_CHARS) || "Erased")}
      <button
        type="button"
        class="chip"
        data-testid={isSource(message) ? "reply-source" : "reply-excerpt"}
        title={words}
        onclick={() => openConversation(conversation_id, { messageId: id })}
      >
        {#if isSource(message)}
          <span class="one-line source" dir="auto">{name ?? words}</span>
          {#if message.role === "photo"}<span class="one-line">as a model describes it</span>{/if}
        {:else}
          <time datetime={said_on}>{formatStated(said_on)}</time>
          <span class="one-line" dir="auto">{words}</span>
        {/if}
      </button>
    {/each}
  </div>
{/each}

<style>
  button {
    max-width: min(18rem, 100%);
  }

  time {
    flex: none;
  }

  time,
  .source {
    font-weight: 500;
  }
</style>

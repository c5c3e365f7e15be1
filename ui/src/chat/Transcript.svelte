<!-- The turns of the open conversation, followed by the exchange in progress. -->
<script lang="ts">
  import MessageCircle from "@lucide/svelte/icons/message-circle";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import AssistantTurn from "./AssistantTurn.svelte";
  import { chat } from "./chat.svelte";
  import { followEnd } from "./scroll";
  import UserTurn from "./UserTurn.svelte";

  let scroller: HTMLElement;

  // Opening a conversation or sending a message goes to the end, wherever the reader was.
  $effect(() => {
    if (chat.exchange || chat.transcript.loading) scroller.scrollTop = scroller.scrollHeight;
  });
</script>

<div class="scroller" bind:this={scroller} {@attach followEnd}>
  <div class="turns" role="log" aria-label="Conversation" aria-busy={!!chat.exchange?.reply}>
    <ErrorNotice error={chat.transcript.error} onretry={() => chat.transcript.refresh()} />
    {#each chat.turns as { message, used, excerpted, offered, learned, queued, error, notice } (message.id)}
      {#if message.role === "user"}
        <UserTurn text={message.content} {learned} {queued} {error} {notice} />
      {:else}
        <AssistantTurn text={message.content} {used} {excerpted} {offered} />
      {/if}
    {/each}
    {#if chat.exchange}
      <UserTurn text={chat.exchange.text} />
      {#if chat.exchange.reply !== ""}
        {const { reply, used, excerpted, offered } = $derived(chat.exchange)}
        <AssistantTurn text={reply} {used} {excerpted} {offered} />
      {:else if chat.modelLoaded}
        <Working>Thinking…</Working>
      {:else}
        <Working>Looking through your memories…</Working>
      {/if}
    {:else if chat.conversationId === null}
      <EmptyState icon={MessageCircle} title="What should Rosemary know?">
        Tell it about your life, or ask about something that you said before. Nothing leaves this
        computer.
      </EmptyState>
    {:else if chat.transcript.loading}
      <Working>Opening the conversation…</Working>
    {/if}
  </div>
</div>

<style>
  .scroller {
    position: relative;
    flex: 1;
    overflow-y: auto;
  }

  .turns {
    display: flex;
    flex-direction: column;
    gap: var(--space-5);
    max-width: var(--measure);
    min-height: 100%;
    margin: auto;
    padding: var(--space-5);
  }
</style>

<!-- The turns of the open conversation, followed by the exchange in progress. -->
<script lang="ts">
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import AssistantTurn from "./AssistantTurn.svelte";
  import { chat } from "./chat.svelte";
  import NewChat from "./NewChat.svelte";
  import PhotoTurn from "./PhotoTurn.svelte";
  import { followEnd } from "./scroll";
  import StoredTurns from "./StoredTurns.svelte";
  import UserTurn from "./UserTurn.svelte";

  let scroller = $state<HTMLElement>();

  function toEnd() {
    if (scroller && chat.spot === null) scroller.scrollTop = scroller.scrollHeight;
  }

  // Leaving a spot, opening a conversation or sending goes to the end, wherever the reader was.
  $effect(toEnd);
  $effect(() => {
    if (chat.exchange || chat.transcript.loading) toEnd();
  });
</script>

<div class="scroller" bind:this={scroller} {@attach followEnd(() => chat.spot === null)}>
  <div class="turns" role="log" aria-label="Conversation" aria-busy={!!chat.exchange?.reply}>
    <ErrorNotice error={chat.transcript.error} onretry={() => chat.transcript.refresh()} />
    {#key chat.spot ?? chat.conversationId}
      {#if scroller}<StoredTurns {scroller} />{/if}
    {/key}
    {#each chat.exchanges as exchange, at (at)}
      {const { text, reply, stopped, used, excerpted, offered } = $derived(exchange)}
      {const running = $derived(exchange === chat.exchange)}
      {const onretry = $derived(
        at === chat.exchanges.length - 1 && chat.canRetry ? () => chat.retry() : undefined,
      )}
      {#each exchange.photos as { name, description }, place (place)}
        <PhotoTurn {name} {description} />
      {/each}
      {#if text}<UserTurn {text} />{/if}
      {#if exchange.waiting}
        <Working><span data-testid="waiting">Waiting for the reply in another chat…</span></Working>
      {:else if running && reply === ""}
        <Working>
          {exchange.recalling || exchange.photos.some(({ description }) => !description)
            ? `${exchange.step ?? "Looking through your memories"}…`
            : "Thinking…"}
        </Working>
      {:else}
        <AssistantTurn text={reply} {stopped} {used} {excerpted} {offered} {running} {onretry} />
      {/if}
    {/each}
    {#if chat.thread.keptEarlier && !chat.exchange}
      <p class="note" data-testid="kept-earlier">You stopped the new answer, so this one stays.</p>
    {/if}
    {#if chat.isNew}
      <NewChat />
    {:else if chat.transcript.loading && chat.exchanges.length === 0}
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
    gap: var(--space-4);
    max-width: var(--measure);
    min-height: 100%;
    margin: auto;
    padding: var(--space-5);
  }
</style>

<!-- The turns that the vault has, under their days. -->
<script lang="ts">
  import { tick } from "svelte";
  import { formatStated } from "../calendar/format";
  import AssistantTurn from "./AssistantTurn.svelte";
  import { chat } from "./chat.svelte";
  import PhotoTurn from "./PhotoTurn.svelte";
  import { Stretch } from "./stretch.svelte";
  import UserTurn from "./UserTurn.svelte";

  let { scroller }: { scroller: HTMLElement } = $props();
  const stretch = new Stretch();
  const { turns, spot } = $derived(chat);
  const [start, end] = $derived(
    stretch.bounds(
      turns.length,
      turns.findIndex(({ message }) => message.id === spot?.messageId),
    ),
  );

  /** WebKit does not hold the reader's place when something is added above it. */
  async function showEarlier() {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    stretch.showEarlier();
    await tick();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  function reveal(turn: HTMLElement) {
    void tick().then(() => {
      turn.focus({ preventScroll: true });
      const mark = turn.querySelector("mark");
      (mark ?? turn).scrollIntoView({ block: mark ? "center" : "start" });
    });
  }
</script>

{#if start > 0}
  <button type="button" class="button plain" onclick={showEarlier}>Show earlier messages</button>
{/if}
{#each turns.slice(start, end) as turn, at (turn.message.id)}
  {const { message, stopped, used, excerpted, offered } = $derived(turn)}
  {const sought = $derived(message.id === spot?.messageId)}
  {const quote = $derived(sought ? spot?.quote : undefined)}
  {const onretry = $derived(
    start + at === turns.length - 1 && chat.canRetry ? () => chat.retry() : undefined,
  )}
  {#if at === 0 || message.said_on !== turns[start + at - 1]?.message.said_on}
    <time class="note" datetime={message.said_on}>{formatStated(message.said_on)}</time>
  {/if}
  <div class={{ sought: sought && !quote }} tabindex="-1" {@attach sought && reveal}>
    {#if message.name && message.role !== "photo"}<p class={["note one-line", message.role]}>
        {message.name}
      </p>{/if}
    {#if message.role === "user"}
      <UserTurn text={message.content} {turn} {quote} {onretry} />
    {:else if message.role === "photo"}
      <PhotoTurn
        name={message.name}
        description={message.content}
        suggested={turn.learned}
        {quote}
      />
    {:else}
      <AssistantTurn
        text={message.content}
        {stopped}
        {used}
        {excerpted}
        {offered}
        {quote}
        {onretry}
      />
    {/if}
  </div>
{/each}
{#if end < turns.length}
  <button type="button" class="button plain" onclick={() => stretch.showLater()}>
    Show later messages
  </button>
{/if}

<style>
  button,
  time {
    align-self: center;
  }

  div {
    scroll-margin: var(--space-6);
  }

  .sought {
    border-radius: var(--radius);
    box-shadow:
      0 0 0 var(--space-2) var(--ground),
      0 0 0 calc(var(--space-2) + 2px) var(--caution);
  }

  .user {
    text-align: end;
  }
</style>

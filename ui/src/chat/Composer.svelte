<!-- Where a message is typed and sent, and where its reply is stopped. -->
<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Square from "@lucide/svelte/icons/square";
  import { onDestroy } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { chat } from "./chat.svelte";

  let field: TextArea;

  $effect(() => {
    if (chat.conversationId === null) field.focus();
  });

  // It has been seen, and leaving may be the way to its remedy, such as getting the models.
  onDestroy(() => (chat.sending.error = null));

  // Send and Stop replace each other, which would otherwise drop the focus.
  function send(event: SubmitEvent) {
    event.preventDefault();
    field.focus();
    void chat.send();
  }

  function stop() {
    field.focus();
    void chat.stop();
  }
</script>

<form onsubmit={send}>
  <ErrorNotice error={chat.sending.error} />
  <ErrorNotice error={chat.stopping.error} />
  <div class="box">
    <TextArea
      bind:this={field}
      bind:value={chat.draft}
      rows={1}
      data-testid="composer"
      aria-label="Message"
      placeholder="Message Rosemary"
    />
    {#if chat.sending.running}
      <button
        type="button"
        class="button icon"
        data-testid="stop"
        aria-label="Stop the reply"
        title="Stop the reply"
        onclick={stop}
      >
        <Square size={12} fill="currentColor" />
      </button>
    {:else}
      <button
        type="submit"
        class="button primary icon"
        data-testid="send"
        aria-label="Send"
        title="Send (Enter). Shift+Enter adds a line."
        disabled={!chat.canSend}
      >
        <ArrowUp size={16} />
      </button>
    {/if}
  </div>
</form>

<style>
  form {
    display: grid;
    gap: var(--space-2);
    width: min(var(--measure), 100%);
    margin: 0 auto;
    padding: 0 var(--space-5) var(--space-5);
  }

  .box {
    display: flex;
    align-items: flex-end;
    padding: var(--space-1);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
  }

  .box:focus-within {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-soft);
  }

  .box :global(textarea.field) {
    border: 0;
    outline: none;
    background: none;
  }

  button {
    margin: 2.5px;
  }
</style>

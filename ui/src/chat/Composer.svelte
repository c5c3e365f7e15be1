<!-- Where a message is typed and sent, and where its reply is stopped. -->
<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import ImagePlus from "@lucide/svelte/icons/image-plus";
  import Sprout from "@lucide/svelte/icons/sprout";
  import Square from "@lucide/svelte/icons/square";
  import { onDestroy, untrack } from "svelte";
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import TextArea from "../controls/TextArea.svelte";
  import { toast } from "../state/toast.svelte";
  import Attachments from "./Attachments.svelte";
  import { chat } from "./chat.svelte";

  const { thread } = $derived(chat);
  let field = $state<TextArea>();

  // Where a message was asked for, that takes the focus.
  $effect(() => {
    if (chat.openings > 0 && untrack(() => chat.spot === null)) field?.focus();
  });

  // A retry's button goes while the reply is written.
  $effect(() => {
    if (chat.exchange && document.activeElement === document.body) field?.focus();
  });

  // It has been seen, and leaving may be the way to its remedy, such as getting the models.
  onDestroy(() => (chat.thread.sending.error = null));

  // Send and Stop replace each other, which would otherwise drop the focus.
  function send(event: SubmitEvent) {
    event.preventDefault();
    field?.focus();
    void chat.send();
  }

  async function attach() {
    const open = thread;
    open.attach(await api.choosePhotos());
    field?.focus();
  }

  function stop() {
    field?.focus();
    void chat.stop();
  }
</script>

<form onsubmit={send}>
  <ErrorNotice error={thread.sending.error} />
  <ErrorNotice error={thread.stopping.error} />
  <Attachments {thread} onremove={() => field?.focus()} />
  <div class={["box", { private: chat.isPrivate }]}>
    <!-- A field of its own for each chat, since undo would bring back what another's had held. -->
    {#key thread}
      <TextArea
        bind:this={field}
        bind:value={chat.draft}
        rows={1}
        data-testid="composer"
        aria-label="Message"
        placeholder={chat.isPrivate ? "Message Rosemary privately" : "Message Rosemary"}
      />
    {/key}
    <div class="modes">
      <button
        type="button"
        class="chip"
        data-testid="attach"
        title="Attach photos. Only a model’s description of each is kept."
        onclick={() => toast.attempt(attach)}
      >
        <ImagePlus size={13} />Photo
      </button>
      <button
        type="button"
        class="chip"
        data-testid="use-memory"
        aria-pressed={thread.useMemory}
        title="Whether this chat’s replies draw on your memories and earlier chats"
        onclick={() => (thread.useMemory = !thread.useMemory)}
      >
        <Sprout size={13} />Use memories
      </button>
      {#if chat.isNew && !chat.private.hasBegun}
        <button
          type="button"
          class="chip"
          data-testid="private"
          aria-pressed={chat.isPrivate}
          title="A private chat is not saved, and nothing is learned from it"
          onclick={() => chat.togglePrivate()}
        >
          <EyeOff size={13} />Private
        </button>
      {:else if chat.isPrivate}
        <span class="note"><EyeOff size={13} />Not saved</span>
      {/if}
    </div>
    {#if thread.sending.running}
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
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    padding: var(--space-1);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
  }

  .box:focus-within {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-soft);
  }

  .private {
    border-style: dashed;
    background: var(--ground-quiet);
  }

  .box :global(textarea.field) {
    grid-column: 1 / -1;
    border: 0;
    outline: none;
    background: none;
  }

  .button {
    margin: var(--space-1);
  }

  .modes {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    padding-left: var(--space-1);
  }

  .modes > * {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    min-height: 1.625rem;
    padding: 0 var(--space-2);
  }

  .chip:not(:hover) {
    border-color: transparent;
  }

  [aria-pressed="true"] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>

<!-- The conversations from the newest, under how long ago they were. -->
<script lang="ts">
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { roving } from "../controls/roving";
  import { whenSeen } from "../controls/seen";
  import Working from "../controls/Working.svelte";
  import { follow } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { Pages } from "../state/pages.svelte";
  import { titleOf } from "../text/title";
  import { chat } from "./chat.svelte";
  import { openConversation, openPrivateChat } from "./open";
  import { periodOf } from "./period";

  const conversations = new Pages(
    async (offset, limit) => ({ rows: await api.conversations(offset, limit) }),
    ({ id }) => id,
  );
  const list = follow(conversations.query);
  const { rows } = $derived(conversations);
  const periods = $derived(rows.map(({ updated_at }) => periodOf(updated_at, Date.now())));
  const drafted = $derived(chat.threads.filter((it) => it.hasDraft).map(({ id }) => id));
  const inChat = $derived(navigation.screen === "chat");

  const more = () => conversations.more();
</script>

{#if chat.private.hasWords}
  <button
    type="button"
    class="side-link"
    data-testid="private-chat"
    aria-current={inChat && chat.isPrivate}
    onclick={openPrivateChat}
  >
    <EyeOff size={14} />Private chat
  </button>
{/if}
<ErrorNotice error={list.error} onretry={() => list.refresh()} />
{#if list.loading}
  <Working>Loading…</Working>
{:else if rows.length > 0}
  <ul {@attach roving}>
    {#each rows as conversation, at (conversation.id)}
      <li>
        {#if periods[at] !== periods[at - 1]}<h3>{periods[at]}</h3>{/if}
        <button
          type="button"
          class="side-link"
          data-testid="conversation"
          aria-current={inChat && chat.conversationId === conversation.id}
          onclick={() => openConversation(conversation.id)}
        >
          <span class="one-line" dir="auto">{titleOf(conversation)}</span>
          {#if drafted.includes(conversation.id)}<span class="note draft">Draft</span>{/if}
        </button>
      </li>
    {/each}
  </ul>
{:else if list.value && !chat.private.hasWords}
  <p class="note">Your chats and imported conversations appear here.</p>
{/if}
{#if conversations.hasMore}
  <button
    type="button"
    class="side-link quiet"
    data-testid="more-conversations"
    onclick={more}
    {@attach whenSeen(more)}
  >
    Show more
  </button>
{/if}

<style>
  .draft {
    flex: none;
    margin-left: auto;
  }

  h3 {
    padding: var(--space-3) var(--space-2) 2px;
    color: var(--text-quiet);
    font-size: 0.6875rem;
    font-weight: 400;
  }

  li:first-child h3 {
    padding-top: var(--space-2);
  }
</style>

<!-- The sidebar's list of conversations, and the way to start another. -->
<script lang="ts">
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { chat } from "./chat.svelte";
  import { openConversation } from "./open";
  import { titleOf } from "./title";

  const { conversations } = chat;
</script>

<div class="heading">
  <h2 class="note">Conversations</h2>
  <button
    type="button"
    class="button plain icon"
    data-testid="new-chat"
    aria-label="New chat"
    title="New chat"
    onclick={() => openConversation(null)}
  >
    <SquarePen size={15} />
  </button>
</div>
<nav aria-label="Conversations">
  <ErrorNotice error={conversations.error} onretry={() => conversations.refresh()} />
  {#if conversations.value?.length === 0}
    <p class="note">None yet</p>
  {:else if conversations.value}
    <PagedList items={conversations.value} label="Conversations" key={({ id }) => id}>
      {#snippet row(conversation)}
        <button
          type="button"
          class="side-link"
          data-testid="conversation"
          aria-current={navigation.screen === "chat" && chat.conversationId === conversation.id}
          onclick={() => openConversation(conversation.id)}
        >
          <span class="one-line" dir="auto">{titleOf(conversation)}</span>
        </button>
      {/snippet}
    </PagedList>
  {/if}
</nav>

<style>
  .heading {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 var(--space-2) 0 var(--space-4);
  }

  nav {
    flex: 1;
    padding: 0 var(--space-2) var(--space-2);
    overflow-y: auto;
    font-size: var(--size-control);
  }

  p {
    padding: var(--space-1) var(--space-2);
  }
</style>

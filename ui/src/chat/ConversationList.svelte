<!-- The sidebar's conversations, with the ways to search them and to start another. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
  import IconButton from "../controls/IconButton.svelte";
  import SearchField from "../controls/SearchField.svelte";
  import FoundMessages from "./FoundMessages.svelte";
  import { openConversation } from "./open";
  import RecentConversations from "./RecentConversations.svelte";

  let searching = $state(false);
  let typed = $state("");
  let field = $state<SearchField>();
  const words = $derived(typed.trim());
  const searchLabel = $derived(searching ? "Close the search" : "Search conversations");

  async function toggleSearch() {
    searching = !searching;
    typed = "";
    await tick();
    field?.focus();
  }
</script>

<div class="heading">
  <h2 class="note">Conversations</h2>
  <IconButton
    label={searchLabel}
    icon={searching ? X : Search}
    size={15}
    data-testid="search-chats"
    onclick={toggleSearch}
  />
  <IconButton
    label="New chat"
    icon={SquarePen}
    size={15}
    data-testid="new-chat"
    onclick={() => openConversation(null)}
  />
</div>
{#if searching}
  <div class="search">
    <SearchField
      bind:this={field}
      bind:value={typed}
      label="Search conversations"
      testid="chat-search"
    />
  </div>
{/if}
<nav aria-label="Conversations">
  {#if words}<FoundMessages {words} />{:else}<RecentConversations />{/if}
</nav>

<style>
  .heading {
    display: flex;
    align-items: center;
    padding: 0 var(--space-2) 0 var(--space-4);
  }

  h2 {
    flex: 1;
  }

  .search {
    display: flex;
    padding: var(--space-1) var(--space-2) var(--space-2);
    font-size: var(--size-control);
  }

  nav {
    position: relative;
    flex: 1;
    padding: 0 var(--space-2) var(--space-2);
    overflow-y: auto;
    font-size: var(--size-control);
  }

  nav > :global(p) {
    padding: var(--space-1) var(--space-2);
  }
</style>

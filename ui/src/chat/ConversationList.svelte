<!-- The sidebar's conversations, with the ways to search them and to start another. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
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
  <button
    type="button"
    class="button plain icon"
    data-testid="search-chats"
    aria-label={searchLabel}
    title={searchLabel}
    onclick={toggleSearch}
  >
    {#if searching}<X size={15} />{:else}<Search size={15} />{/if}
  </button>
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
{#if searching}
  <div class="search">
    <SearchField bind:this={field} bind:value={typed} label="Search chats" testid="chat-search" />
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

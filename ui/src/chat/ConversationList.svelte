<!-- The sidebar's conversations, with the ways to search them and to start another. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import X from "@lucide/svelte/icons/x";
  import IconButton from "../controls/IconButton.svelte";
  import { dismisses } from "../controls/keys";
  import SearchField from "../controls/SearchField.svelte";
  import FoundMessages from "./FoundMessages.svelte";
  import { openConversation } from "./open";
  import RecentConversations from "./RecentConversations.svelte";
  import { chatSearch } from "./search.svelte";

  let field = $state<SearchField>();
  let heading: HTMLElement;
  const searching = $derived(chatSearch.isOpen);
  const words = $derived(chatSearch.typed.trim());
  const searchLabel = $derived(searching ? "Close the search" : "Search conversations");

  $effect(() => {
    if (!chatSearch.isWanted || !field) return;
    chatSearch.isWanted = false;
    field.focus();
  });

  // From its results too. The key goes no further, or it would also close a drawer or a memory.
  function onkeydown(event: KeyboardEvent) {
    if (!searching || !dismisses(event)) return;
    event.preventDefault();
    event.stopPropagation();
    chatSearch.close();
    heading.querySelector("button")?.focus();
  }
</script>

<div class="heading" bind:this={heading}>
  <h2 class="note">Conversations</h2>
  <IconButton
    label={searchLabel}
    icon={searching ? X : Search}
    size={15}
    data-testid="search-chats"
    onclick={() => (searching ? chatSearch.close() : chatSearch.open())}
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
      bind:value={chatSearch.typed}
      {onkeydown}
      label="Search conversations"
      testid="chat-search"
    />
  </div>
{/if}
<!-- svelte-ignore a11y_no_noninteractive_element_interactions (It only hears Escape from the buttons within.) -->
<nav aria-label="Conversations" {onkeydown}>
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

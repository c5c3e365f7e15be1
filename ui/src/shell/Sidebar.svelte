<!-- The way to every screen and conversation, above the state of background work. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import MessageCircle from "@lucide/svelte/icons/message-circle";
  import Sprout from "@lucide/svelte/icons/sprout";
  import ConversationList from "../chat/ConversationList.svelte";
  import Logo from "./Logo.svelte";
  import { navigation } from "./navigation.svelte";
  import QueueState from "./QueueState.svelte";

  const LINKS = [
    { screen: "chat", label: "Chat", icon: MessageCircle },
    { screen: "memories", label: "Memories", icon: Sprout },
    { screen: "data", label: "Your data", icon: Archive },
  ] as const;
</script>

<aside aria-label="Sidebar">
  <p class="brand"><Logo size={22} />Rosemary</p>
  <nav aria-label="Screens">
    {#each LINKS as { screen, label, icon: Icon } (screen)}
      <button
        type="button"
        class="side-link"
        data-testid="nav-{screen}"
        aria-current={navigation.screen === screen ? "page" : undefined}
        onclick={() => navigation.go(screen)}
      >
        <Icon size={16} />{label}
      </button>
    {/each}
  </nav>
  <ConversationList />
  <QueueState />
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: sidebar;
    border-right: 1px solid var(--line);
    background: var(--ground-quiet);
  }

  .brand {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar);
    padding: 0 0.8125rem;
    font-weight: 600;
  }

  nav {
    display: grid;
    gap: 2px;
    padding: 0 var(--space-2) var(--space-4);
    font-weight: 500;
  }

  nav :global(svg) {
    color: var(--text-quiet);
  }

  nav [aria-current] :global(svg) {
    color: var(--accent);
  }
</style>

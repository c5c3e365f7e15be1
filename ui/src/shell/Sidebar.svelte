<!-- The way to every screen and conversation, above the state of background work. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import ConversationList from "../chat/ConversationList.svelte";
  import { vault } from "../vault/vault.svelte";
  import Logo from "./Logo.svelte";
  import { navigation } from "./navigation.svelte";
  import QueueState from "./QueueState.svelte";
  import { SCREENS } from "./screens";
</script>

<aside aria-label="Sidebar">
  <div class="brand">
    <Logo size={22} />Rosemary
    {#if vault.encrypted}
      <button
        type="button"
        class="button plain icon"
        aria-label="Lock now"
        title="Lock now"
        data-testid="lock"
        onclick={() => vault.lock()}
      >
        <Lock size={15} />
      </button>
    {/if}
  </div>
  <nav aria-label="Screens">
    {#each SCREENS as { screen, label, icon: Icon } (screen)}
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
    padding: 0 var(--space-2) 0 0.8125rem;
    font-weight: 600;
  }

  .brand button {
    margin-left: auto;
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

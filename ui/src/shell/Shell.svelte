<!-- The app's frame: the sidebar, the current screen, and the open memory beside it. -->
<script lang="ts">
  import { chat } from "../chat/chat.svelte";
  import ChatScreen from "../chat/ChatScreen.svelte";
  import EraseDialog from "../erase/EraseDialog.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import DropTarget from "../import/DropTarget.svelte";
  import ImportScreen from "../import/ImportScreen.svelte";
  import MemoriesScreen from "../memories/MemoriesScreen.svelte";
  import MemoryPanel from "../memory/MemoryPanel.svelte";
  import PrivacyScreen from "../privacy/PrivacyScreen.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { follow } from "../state/changes.svelte";
  import { page } from "../state/page.svelte";
  import { navigation } from "./navigation.svelte";
  import Sidebar from "./Sidebar.svelte";

  // Followed on every screen, so that it never keeps words that another process has erased.
  follow(chat.transcript);
  follow(chat.conversations);
  follow(backlog.status);
</script>

<!-- An erasure rebuilds every component, so none can keep erased text in its state. -->
{#key page.generation}
  <div class={["shell", { split: navigation.memoryId !== null }]}>
    <Sidebar />
    <main tabindex="-1">
      {#if navigation.screen === "chat"}
        <ChatScreen />
      {:else if navigation.screen === "memories"}
        <MemoriesScreen />
      {:else if navigation.screen === "import"}
        <ImportScreen />
      {:else}
        <PrivacyScreen />
      {/if}
    </main>
    {#if navigation.memoryId !== null}
      {#key navigation.memoryId}
        <MemoryPanel id={navigation.memoryId} />
      {/key}
    {/if}
  </div>
{/key}

<DropTarget />

{#if erasure.open}
  <EraseDialog />
{/if}

<style>
  .shell {
    display: grid;
    grid-template: "sidebar screen panel" minmax(0, 1fr) / 14rem minmax(0, 1fr) auto;
    height: 100%;
  }

  main {
    display: flex;
    flex-direction: column;
    grid-area: screen;
  }

  .split {
    grid-template-columns: 14rem minmax(0, 1fr) 24rem;
  }

  /* Too narrow for three panes: the memory covers the screen, which keeps its scroll position. */
  @media (max-width: 62rem) {
    .split {
      grid-template-columns: 14rem minmax(0, 1fr);
      grid-template-areas: "sidebar panel";
    }

    .split main {
      grid-area: panel;
      visibility: hidden;
    }
  }
</style>

<!-- The app's frame: the sidebar, the current screen, and the open memory beside it. -->
<script lang="ts">
  import type { Component } from "svelte";
  import { chat } from "../chat/chat.svelte";
  import ChatScreen from "../chat/ChatScreen.svelte";
  import ConnectionsScreen from "../connections/ConnectionsScreen.svelte";
  import EraseDialog from "../erase/EraseDialog.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import DropTarget from "../import/DropTarget.svelte";
  import ImportScreen from "../import/ImportScreen.svelte";
  import MemoriesScreen from "../memories/MemoriesScreen.svelte";
  import MemoryPanel from "../memory/MemoryPanel.svelte";
  import PeopleScreen from "../people/PeopleScreen.svelte";
  import PrivacyScreen from "../privacy/PrivacyScreen.svelte";
  import ReviewScreen from "../review/ReviewScreen.svelte";
  import SettingsScreen from "../settings/SettingsScreen.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { follow } from "../state/changes.svelte";
  import { page } from "../state/page.svelte";
  import TimelineScreen from "../timeline/TimelineScreen.svelte";
  import { navigation, type Screen } from "./navigation.svelte";
  import Sidebar from "./Sidebar.svelte";

  const VIEWS: Record<Screen, Component> = {
    chat: ChatScreen,
    memories: MemoriesScreen,
    review: ReviewScreen,
    timeline: TimelineScreen,
    people: PeopleScreen,
    import: ImportScreen,
    connections: ConnectionsScreen,
    privacy: PrivacyScreen,
    settings: SettingsScreen,
  };
  const View = $derived(VIEWS[navigation.screen]);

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
      <View />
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
    container: screen / inline-size;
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

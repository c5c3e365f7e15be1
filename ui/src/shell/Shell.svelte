<!-- The app's frame: the sidebar, the current screen, and the open memory beside it. -->
<script lang="ts">
  import { tick, type Component } from "svelte";
  import AboutScreen from "../about/AboutScreen.svelte";
  import { chat } from "../chat/chat.svelte";
  import ChatScreen from "../chat/ChatScreen.svelte";
  import DiscardDialog from "../chat/DiscardDialog.svelte";
  import ConnectionsScreen from "../connections/ConnectionsScreen.svelte";
  import { dismisses } from "../controls/keys";
  import EraseDialog from "../erase/EraseDialog.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import DropTarget from "../import/DropTarget.svelte";
  import ImportScreen from "../import/ImportScreen.svelte";
  import JournalScreen from "../journal/JournalScreen.svelte";
  import MemoriesScreen from "../memories/MemoriesScreen.svelte";
  import MemoryPanel from "../memory/MemoryPanel.svelte";
  import PeopleScreen from "../people/PeopleScreen.svelte";
  import PrivacyScreen from "../privacy/PrivacyScreen.svelte";
  import ReviewScreen from "../review/ReviewScreen.svelte";
  import SettingsScreen from "../settings/SettingsScreen.svelte";
  import { followProfile } from "../settings/switching.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { follow, live } from "../state/changes.svelte";
  import { followErasures } from "../state/erasures";
  import { navigation, type Screen } from "../state/navigation.svelte";
  import { page } from "../state/page.svelte";
  import TimelineScreen from "../timeline/TimelineScreen.svelte";
  import { layout } from "./layout.svelte";
  import Palette from "./palette/Palette.svelte";
  import ShortcutSheet from "./ShortcutSheet.svelte";
  import Sidebar from "./Sidebar.svelte";

  const VIEWS: Record<Screen, Component> = {
    about: AboutScreen,
    journal: JournalScreen,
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
  follow(backlog.status);
  followProfile();
  live(followErasures);

  let main = $state<HTMLElement>();

  // A shortcut can take away the screen that had the focus. The next one starts where that was.
  $effect(() => {
    void navigation.screen;
    void tick().then(() => document.activeElement === document.body && main?.focus());
  });

  function onkeydown(event: KeyboardEvent) {
    if (layout.isDrawer && dismisses(event)) layout.toggleSidebar();
  }
</script>

<!-- An erasure rebuilds every component, so none can keep erased text in its state. -->
{#key page.generation}
  <div class="shell">
    <Sidebar />
    {#if layout.isDrawer}
      <div class="scrim" role="presentation" onclick={() => layout.toggleSidebar()}></div>
    {/if}
    <div class="room" inert={layout.isDrawer}>
      <div class={["panes", { split: navigation.memoryId !== null }]}>
        <main tabindex="-1" bind:this={main}>
          <View />
        </main>
        {#if navigation.memoryId !== null}
          {#key navigation.memoryId}
            <MemoryPanel id={navigation.memoryId} />
          {/key}
        {/if}
      </div>
    </div>
  </div>

  {#if navigation.overlay === "palette"}
    <Palette />
  {:else if navigation.overlay === "shortcuts"}
    <ShortcutSheet />
  {/if}
{/key}

<svelte:window {onkeydown} />

<DropTarget />
<DiscardDialog />

{#if erasure.open}
  <EraseDialog />
{/if}

<style>
  .shell {
    display: flex;
    height: 100%;
  }

  .scrim {
    position: fixed;
    inset: 0;
    z-index: 10;
    background: var(--scrim);
  }

  .room {
    flex: 1;
    container: room / inline-size;
  }

  .panes {
    display: grid;
    grid-template: "screen panel" minmax(0, 1fr) / minmax(0, 1fr) auto;
    height: 100%;
  }

  main {
    display: flex;
    flex-direction: column;
    grid-area: screen;
    container: screen / inline-size;
  }

  .split {
    grid-template-columns: minmax(0, 1fr) 24rem;
  }

  /* Too narrow for both: the memory covers the screen, which keeps its scroll position. */
  @container room (max-width: 48rem) {
    .split {
      grid-template-columns: minmax(0, 1fr);
      grid-template-areas: "panel";
    }

    .split main {
      grid-area: panel;
      visibility: hidden;
    }
  }
</style>

<!-- The way to every screen and conversation, above the state of background work. -->
<script lang="ts">
  import CircleUser from "@lucide/svelte/icons/circle-user";
  import PanelLeft from "@lucide/svelte/icons/panel-left";
  import Search from "@lucide/svelte/icons/search";
  import ConversationList from "../chat/ConversationList.svelte";
  import IconButton from "../controls/IconButton.svelte";
  import Keys from "../controls/Keys.svelte";
  import Logo from "../controls/Logo.svelte";
  import { withShortcut } from "../controls/shortcut";
  import { navigation } from "../state/navigation.svelte";
  import { profiles } from "../state/profiles.svelte";
  import { vault } from "../vault/vault.svelte";
  import { DO } from "./actions";
  import { layout } from "./layout.svelte";
  import QueueState from "./QueueState.svelte";
  import ReviewBadge from "./ReviewBadge.svelte";
  import { SCREENS } from "./screens";
  import SideLink from "./SideLink.svelte";

  /** The screens of every day come first. The rest stand beneath the conversations. */
  const DAILY = 7;

  const toggleLabel = $derived(layout.isRail ? "Show the sidebar" : "Hide the sidebar");
</script>

{#snippet links(screens: (typeof SCREENS)[number][], iconOnly = false)}
  {#each screens as { screen, label, icon, shortcut } (screen)}
    <SideLink
      {label}
      {icon}
      {shortcut}
      {iconOnly}
      data-testid="nav-{screen}"
      aria-current={navigation.screen === screen ? "page" : undefined}
      onclick={() => navigation.go(screen)}
    >
      {#if screen === "review"}<ReviewBadge />{/if}
    </SideLink>
  {/each}
{/snippet}

<aside aria-label="Sidebar" class={{ rail: layout.isRail, drawer: layout.isDrawer }}>
  <div class="brand">
    {#if !layout.isRail}<Logo size={22} /><span>Rosemary</span>{/if}
    <IconButton
      label={toggleLabel}
      icon={PanelLeft}
      size={16}
      title={withShortcut(toggleLabel, DO.sidebar.shortcut)}
      data-testid="sidebar-toggle"
      onclick={DO.sidebar.run}
    />
  </div>
  <div class="daily">
    <nav aria-label="Screens">
      {#if profiles.current !== undefined && profiles.several}
        <SideLink
          label={profiles.current}
          icon={CircleUser}
          title="Profile: {profiles.current}"
          data-testid="current-profile"
          onclick={() => navigation.go("settings")}
        >
          <span class={layout.isRail ? "spoken-only" : "note"}>Profile</span>
        </SideLink>
      {/if}
      <SideLink
        label="Search"
        icon={Search}
        shortcut={DO.palette.shortcut}
        data-testid="open-palette"
        onclick={DO.palette.run}
      >
        {#if !layout.isRail}<Keys shortcut={DO.palette.shortcut} />{/if}
      </SideLink>
      {#if layout.isRail}
        {const { label, icon, shortcut, run } = DO.newChat}
        <SideLink {label} {icon} {shortcut} data-testid="new-chat" onclick={run} />
      {/if}
      {@render links(SCREENS.slice(0, DAILY))}
    </nav>
    <div class="conversations">
      {#if !layout.isRail}<ConversationList />{/if}
    </div>
  </div>
  <nav aria-label="Data and settings" class={["rest", { low: layout.isLow }]}>
    {@render links(SCREENS.slice(DAILY), layout.isLow)}
    {#if vault.encrypted}
      {const { label, icon, shortcut, run } = DO.lock}
      <SideLink
        {label}
        {icon}
        {shortcut}
        iconOnly={layout.isLow}
        data-testid="lock"
        onclick={run}
      />
    {/if}
  </nav>
  <QueueState />
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: var(--sidebar);
    overflow: hidden auto;
    border-right: 1px solid var(--line);
    background: var(--ground-quiet);
    font-size: var(--size-control);
    -webkit-user-select: none;
    user-select: none;
  }

  .rail {
    width: var(--rail);
  }

  .drawer {
    position: relative;
    z-index: 11;
    margin-right: calc(var(--rail) - var(--sidebar));
    box-shadow: var(--shadow);
  }

  .brand {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar);
    padding: 0 var(--space-2) 0 0.8125rem;
    font-size: var(--size-body);
    font-weight: 600;
  }

  .brand span {
    flex: 1;
  }

  .rail .brand {
    padding-left: var(--space-2);
  }

  nav {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: 1px;
    padding: 0 var(--space-2) var(--space-2);
  }

  /* In a low window this scrolls, so that Settings stays in view. */
  .daily {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    min-height: 4rem;
    overflow: hidden auto;
  }

  .conversations {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    min-height: 7.5rem;
    padding-top: var(--space-1);
  }

  .rail .conversations {
    min-height: 0;
    padding: 0;
  }

  .rest {
    padding-top: var(--space-2);
    border-top: 1px solid var(--line);
  }

  .low {
    grid-auto-flow: column;
    grid-template-columns: none;
    grid-auto-columns: 2rem;
  }
</style>

<!-- Opens the vault, then chooses between its lock, a failure, the first run and the app itself. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { firstScreen } from "./about/first-screen.svelte";
  import Working from "./controls/Working.svelte";
  import FirstRun from "./first-run/FirstRun.svelte";
  import { capture } from "./journal/capture.svelte";
  import CaptureDialog from "./journal/CaptureDialog.svelte";
  import Shell from "./shell/Shell.svelte";
  import Shortcuts from "./shell/Shortcuts.svelte";
  import Toast from "./shell/Toast.svelte";
  import { appearance } from "./state/appearance.svelte";
  import { follow } from "./state/changes.svelte";
  import { setup } from "./state/setup.svelte";
  import { recovery } from "./vault/recovery.svelte";
  import Removed from "./vault/Removed.svelte";
  import RemoveDialog from "./vault/RemoveDialog.svelte";
  import RestoreDialog from "./vault/RestoreDialog.svelte";
  import UnlockScreen from "./vault/UnlockScreen.svelte";
  import { vault } from "./vault/vault.svelte";
  import VaultFailure from "./vault/VaultFailure.svelte";

  const { phase } = $derived(vault);

  onMount(() => vault.open());
  follow(setup.models);

  const capturesAnywhere = $derived(appearance.captureAnywhere);

  $effect(() => void capture.listen(capturesAnywhere));
  $effect(() => {
    if (phase.kind === "open") void firstScreen.choose();
  });
</script>

{#if phase.kind === "removed"}
  <Removed places={phase.places} error={phase.error} />
{:else if phase.kind === "failed"}
  <VaultFailure error={phase.error} />
{:else if phase.kind === "locked"}
  <UnlockScreen />
{:else if phase.kind !== "open" || setup.models.loading || !firstScreen.chosen}
  <main><Working>{phase.kind === "locking" ? "Locking" : "Opening"} your vault…</Working></main>
{:else if setup.shown}
  <FirstRun />
{:else}
  <Shell />
{/if}

<!-- These outlast the screen that they were opened from. -->
{#if recovery.asking === "restore" || recovery.asking === "restored"}
  <RestoreDialog />
{:else if recovery.asking === "remove" && phase.kind !== "removed"}
  <RemoveDialog />
{/if}

{#if capture.isWanted && phase.kind === "open" && firstScreen.chosen}
  <CaptureDialog />
{/if}

<Toast />
<Shortcuts />

<style>
  main {
    display: grid;
    place-content: center;
    height: 100%;
  }
</style>

<!-- Opens the vault, then chooses between a failure, the first run and the app itself. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Working from "./controls/Working.svelte";
  import FirstRun from "./first-run/FirstRun.svelte";
  import { setup } from "./first-run/setup.svelte";
  import Shell from "./shell/Shell.svelte";
  import VaultFailure from "./shell/VaultFailure.svelte";
  import { changes, follow } from "./state/changes.svelte";
  import { Task } from "./state/task.svelte";

  const opening = new Task();
  let opened = $state(false);

  const open = () =>
    opening.run(async () => {
      await changes.watch();
      opened = true;
    });

  onMount(open);
  follow(setup.models);
</script>

{#if opening.error}
  <VaultFailure error={opening.error} onretry={open} />
{:else if !opened || setup.models.loading}
  <main><Working>Opening your vault…</Working></main>
{:else if setup.shown}
  <FirstRun />
{:else}
  <Shell />
{/if}

<style>
  main {
    display: grid;
    place-content: center;
    height: 100%;
  }
</style>

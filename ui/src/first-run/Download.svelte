<!-- The one download: its size before it starts, its progress, and the ways to try again. -->
<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import Fold from "../controls/Fold.svelte";
  import { bytesOf } from "../state/installation";
  import { navigation } from "../state/navigation.svelte";
  import { setup } from "../state/setup.svelte";
  import { formatBytes } from "../text/amounts";
  import Installing from "./Installing.svelte";
  import ModelList from "./ModelList.svelte";

  const models = $derived(setup.models.value ?? []);
  const missing = $derived(models.filter(({ installed }) => !installed));
  const size = $derived.by(() => {
    if (setup.complete) return "All installed";
    const left = formatBytes(bytesOf(missing, setup.size));
    if (setup.fromFolder) return `${left} to install from a folder`;
    return `${left} to ${setup.pull.running ? "go" : "download"}`;
  });
  const label = $derived.by(() => {
    if (setup.fromFolder)
      return `Download ${formatBytes(bytesOf(missing, "download_bytes"))} instead`;
    if (setup.pull.error) return "Try the download again";
    return setup.complete ? "Check and repair" : "Download";
  });

  function skip() {
    if (!setup.complete && navigation.screen === "chat") navigation.go("memories");
    setup.skip();
  }
</script>

<p class="quiet">
  They run on this computer, so what you say never leaves it. This download is the only time that
  Rosemary uses the network.
</p>
{#if setup.models.value}
  <div class="models">
    <Fold
      title={size}
      note="{formatBytes(bytesOf(models, 'disk_bytes'))} on disk once installed"
      testid="model-details"
    >
      <ModelList {models} />
    </Fold>
  </div>
{/if}
<ErrorNotice error={setup.models.error} onretry={() => setup.models.refresh()} />
<ErrorNotice error={setup.pull.error ?? setup.cancelling.error} />
{#if setup.pull.running}<Installing />{/if}

<div class="buttons">
  {#if setup.pull.running}
    <button
      type="button"
      class="button"
      data-testid="download-stop"
      title="It will resume where it left off"
      onclick={() => setup.cancel()}
    >
      Pause
    </button>
  {:else}
    <button
      type="button"
      class={["button", { primary: !setup.fromFolder }]}
      data-testid="download"
      onclick={() => setup.start(false)}
      {@attach setup.pull.error && !setup.fromFolder && takeFocus}
    >
      <Download size={15} />{label}
    </button>
    <button
      type="button"
      class={["button", { primary: setup.fromFolder }]}
      data-testid="models-folder"
      onclick={() => setup.start(true)}
      {@attach setup.fromFolder && takeFocus}
    >
      <FolderOpen size={15} />{setup.fromFolder
        ? "Choose another folder…"
        : "Use a folder of models…"}
    </button>
  {/if}
  <button type="button" class="button plain skip" data-testid="skip-setup" onclick={skip}>
    {#if setup.pull.running}Look around meanwhile{:else if setup.complete}Back{:else}Not now{/if}
  </button>
</div>

<style>
  .models {
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }

  p {
    margin: calc(-1 * var(--space-1)) 0 var(--space-1);
    font-size: var(--size-control);
  }

  .buttons {
    margin-top: var(--space-2);
  }

  .skip {
    margin-inline: auto calc(-1 * var(--space-3));
  }
</style>

<!-- Introduces Rosemary, and explains its one download before starting it. -->
<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import Logo from "../shell/Logo.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import ModelList from "./ModelList.svelte";
  import { setup } from "./setup.svelte";

  const downloadLabel = $derived.by(() => {
    if (setup.pull.error) return "Try the download again";
    return setup.complete ? "Download again" : "Download the models";
  });

  function skip() {
    if (!setup.complete) navigation.go("memories");
    setup.skip();
  }
</script>

<main data-testid="first-run">
  <div class="sheet">
    <h1><Logo size={44} />Welcome to Rosemary</h1>
    <p>
      Rosemary is a private, long-term memory for you and your AI assistants. It learns facts from
      your conversations and shows the exact words that each one came from. You can correct any of
      them, or erase it for good.
    </p>
    <p class="quiet">
      Its models run on this computer. <strong>
        This download is the only time that Rosemary uses the network.
      </strong>
    </p>

    {#if setup.models.value}
      <ModelList
        models={setup.models.value}
        progress={setup.pull.running ? setup.progress : null}
      />
    {/if}
    <ErrorNotice error={setup.models.error} onretry={() => setup.models.refresh()} />
    <ErrorNotice error={setup.pull.error} />
    <ErrorNotice error={setup.cancelling.error} />

    <div class="buttons">
      {#if setup.pull.running}
        <button type="button" class="button" onclick={() => setup.cancel()}>Cancel</button>
        <Working>A download that stops resumes where it left off.</Working>
      {:else}
        <button
          type="button"
          class="button primary"
          data-testid="download"
          onclick={() => setup.start(false)}
        >
          <Download size={15} />{downloadLabel}
        </button>
        <button type="button" class="button" onclick={() => setup.start(true)}>
          <FolderOpen size={15} />Use a folder of models
        </button>
      {/if}
      <button type="button" class="button plain skip" onclick={skip}>
        {setup.complete ? "Back" : "Skip to my data"}
      </button>
    </div>
  </div>
</main>

<style>
  main {
    position: relative;
    display: flex;
    height: 100%;
    overflow-y: auto;
  }

  .sheet {
    display: grid;
    gap: var(--space-4);
    width: min(39rem, 100%);
    margin: auto;
    padding: var(--space-5);
  }

  h1 {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    font-size: var(--size-title);
    letter-spacing: -0.02em;
  }

  strong {
    color: var(--text);
    font-weight: 500;
  }

  .skip {
    margin-left: auto;
  }
</style>

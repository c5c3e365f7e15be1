<!-- Offers the optional model for photos, and shows its download. Once that is installed, it shows nothing. -->
<script lang="ts">
  import { onMount } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import ProgressBar from "../controls/ProgressBar.svelte";
  import { photoModel } from "../state/photos.svelte";
  import { setup } from "../state/setup.svelte";
  import { formatBytes } from "../text/amounts";

  const { status, pull, progress } = $derived(photoModel);

  onMount(() => void status.refresh());
</script>

{#if pull.running}
  <div class="row">
    <ProgressBar
      progress={{ done: progress?.done ?? 0, total: progress?.total ?? 1 }}
      label="Installing the model for photos"
      doing={progress?.stage === "verifying" ? "Checking" : "Downloading"}
    />
    <button type="button" class="button" onclick={() => photoModel.pause()}>Pause</button>
  </div>
{:else if status.value?.installed === false}
  <div class="row">
    <p class="note">Photos need one more model. It runs on this computer, like the others.</p>
    <button
      type="button"
      class="button"
      data-testid="get-photo-model"
      disabled={setup.pull.running}
      onclick={() => photoModel.get()}
    >
      Download it ({formatBytes(status.value.download_bytes)})
    </button>
  </div>
{/if}
<ErrorNotice error={pull.error ?? status.error} />

<style>
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }

  .row > :global(:first-child) {
    flex: 1 1 14rem;
  }
</style>

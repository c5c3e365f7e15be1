<!-- What will be downloaded: each model's purpose, licence, size and progress, and the totals. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import type { ModelStatus, PullProgress } from "../bindings";
  import { formatBytes } from "../text/amounts";
  import StageProgress from "./StageProgress.svelte";

  let { models, progress }: { models: ModelStatus[]; progress: PullProgress | null } = $props();

  const toDownload = $derived(
    models.reduce((sum, model) => sum + (model.installed ? 0 : model.download_bytes), 0),
  );
  const onDisk = $derived(models.reduce((sum, model) => sum + model.disk_bytes, 0));
</script>

<div class="models">
  <ul aria-label="Models">
    {#each models as model (model.name)}
      <li>
        <div class="summary">
          <div>
            <p class="purpose">{model.purpose}</p>
            <p class="note">{model.name} · {model.licence}</p>
          </div>
          <p class="note size">
            {#if model.installed}
              <span class="installed"><Check size={14} />Installed</span>
            {/if}
            {formatBytes(model.installed ? model.disk_bytes : model.download_bytes)}
          </p>
        </div>
        {#if progress?.model === model.name}
          <StageProgress {progress} />
        {/if}
      </li>
    {/each}
  </ul>
  <p class="note total">
    {#if toDownload > 0}{formatBytes(toDownload)} to download ·{/if}
    {formatBytes(onDisk)} on disk once installed
  </p>
</div>

<style>
  .models {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }

  li,
  .total {
    padding: 0.625rem var(--space-4);
  }

  li {
    border-bottom: 1px solid var(--line);
  }

  .summary,
  .size,
  .installed {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
  }

  .purpose {
    font-weight: 500;
  }

  .purpose::first-letter {
    text-transform: uppercase;
  }

  .size {
    white-space: nowrap;
  }

  .installed {
    gap: var(--space-1);
    color: var(--accent);
  }

  .total {
    background: var(--ground-quiet);
  }
</style>

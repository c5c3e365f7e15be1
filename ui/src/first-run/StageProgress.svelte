<!-- How far one model is through the present stage of its installation. -->
<script lang="ts">
  import type { PullProgress, PullStage } from "../bindings";
  import { formatBytes } from "../text/amounts";

  const STAGES: Record<PullStage, string> = {
    downloading: "Downloading",
    verifying: "Checking the files",
    quantizing: "Shrinking it to run faster",
  };

  let { progress }: { progress: PullProgress } = $props();
  const { model, stage, done, total } = $derived(progress);
  const percent = $derived(total > 0 ? Math.floor((100 * done) / total) : 0);
</script>

<progress max="100" value={percent} aria-label="{model}: {STAGES[stage]}"></progress>
<p class="note">
  <span role="status">{STAGES[stage]}</span>
  <span>
    {stage === "downloading" ? `${formatBytes(done)} of ${formatBytes(total)}` : `${percent}%`}
  </span>
</p>

<style>
  progress {
    display: block;
    width: 100%;
    height: 5px;
    margin: var(--space-2) 0 var(--space-1);
    overflow: hidden;
    border-radius: var(--radius);
    appearance: none;
  }

  progress::-webkit-progress-bar {
    background: var(--ground-hover);
  }

  progress::-webkit-progress-value {
    background: var(--accent);
  }

  p {
    display: flex;
    justify-content: space-between;
    font-variant-numeric: tabular-nums;
  }
</style>

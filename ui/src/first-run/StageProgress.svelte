<!-- How far one model is through the present stage of its installation. -->
<script lang="ts">
  import type { PullProgress, PullStage } from "../bindings";
  import ProgressBar from "../controls/ProgressBar.svelte";
  import { formatBytes } from "../text/amounts";

  const STAGES: Record<PullStage, string> = {
    downloading: "Downloading",
    verifying: "Checking the files",
    quantizing: "Shrinking it to run faster",
  };

  let { progress }: { progress: PullProgress } = $props();
  const { model, stage, done, total } = $derived(progress);
</script>

<ProgressBar
  {progress}
  doing={STAGES[stage]}
  label="{model}: {STAGES[stage]}"
  figure={stage === "downloading" ? `${formatBytes(done)} of ${formatBytes(total)}` : undefined}
/>

<!-- How far the installation of the models has come, as one bar. -->
<script lang="ts">
  import type { PullProgress } from "../bindings";
  import ProgressBar from "../controls/ProgressBar.svelte";
  import { setup } from "../state/setup.svelte";
  import { formatBytes } from "../text/amounts";

  const STAGES = { downloading: "Downloading", verifying: "Checking", quantizing: "Preparing" };

  const models = $derived(setup.models.value ?? []);
  const { progress } = $derived(setup);

  function doing({ model, stage }: PullProgress): string {
    const number = models.findIndex(({ name }) => name === model) + 1;
    return `${STAGES[stage]} model ${number} of ${models.length}`;
  }

  function figure({ stage, done, total }: PullProgress): string {
    return stage === "quantizing"
      ? `step ${done} of ${total}`
      : `${formatBytes(done)} of ${formatBytes(total)}`;
  }
</script>

<ProgressBar
  progress={{ done: setup.share, total: 1 }}
  label="Installing the models"
  doing={progress ? doing(progress) : "Starting…"}
  figure={progress ? figure(progress) : ""}
/>

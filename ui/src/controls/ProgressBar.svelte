<!-- How far some work has come, with what it is doing and a figure beneath. -->
<script lang="ts">
  import type { Progress } from "../bindings";

  interface Props {
    progress: Progress | null;
    doing: string;
    /** For screen readers, where `doing` alone does not say whose progress it is. */
    label?: string;
    /** In place of the percentage. */
    figure?: string;
  }

  let { progress, doing, label, figure }: Props = $props();
  const percent = $derived(
    progress?.total ? Math.floor((100 * progress.done) / progress.total) : 0,
  );
</script>

<div>
  <progress max="100" value={percent} aria-label={label ?? doing}></progress>
  <p class="note"><span role="status">{doing}</span><span>{figure ?? `${percent}%`}</span></p>
</div>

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
    gap: var(--space-4);
    font-variant-numeric: tabular-nums;
  }
</style>

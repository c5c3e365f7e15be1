<!-- The work that is left for the background: how far it is, and the way to pause it. -->
<script lang="ts">
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import type { QueueStatus } from "../bindings";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import ProgressBar from "../controls/ProgressBar.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { formatCount, formatList, formatWait } from "../text/amounts";

  let { status }: { status: QueueStatus } = $props();
  const { paused, blocked, waiting, unembedded, seconds_left } = $derived(status);
  const left = $derived(
    [
      unembedded > 0 ? `${formatCount(unembedded, "text")} to prepare for search` : "",
      waiting > 0 ? `${formatCount(waiting, "item")} to read` : "",
    ].filter(Boolean),
  );
  const [title, description] = $derived.by((): [string, string] => {
    if (paused)
      return ["Paused", "Imports wait until you resume. Rosemary still learns from your chats."];
    if (left.length === 0)
      return ["Nothing is waiting", "Rosemary reads new messages and imports as they come."];
    return [
      blocked ? "Waiting" : "Catching up",
      "The newest come first. If you close Rosemary, it carries on next time.",
    ];
  });
</script>

<CardRow {title} {description}>
  {#snippet action()}
    {#if paused || left.length > 0}
      <button
        type="button"
        class="button"
        data-testid="pause"
        onclick={() => backlog.pause(!paused)}
      >
        {#if paused}<Play size={14} />Resume{:else}<Pause size={14} />Pause{/if}
      </button>
    {/if}
  {/snippet}
  {#if left.length > 0}
    <ProgressBar
      progress={backlog.progress}
      label="Background work"
      doing={formatList(left)}
      figure="{formatWait(seconds_left)} left"
    />
  {/if}
  <ErrorNotice error={backlog.pausing.error ?? blocked} />
</CardRow>

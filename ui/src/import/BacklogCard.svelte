<!-- The work that imports leave for the background: how far it is, and the way to pause it. -->
<script lang="ts">
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import ProgressBar from "../controls/ProgressBar.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { formatCount, formatList, formatWait } from "../text/amounts";

  const status = $derived(backlog.status.value);
</script>

{#if status && (status.paused || status.waiting + status.unembedded > 0)}
  {const { paused, blocked, waiting, unembedded, seconds_left } = $derived(status)}
  {const left = $derived(
    [
      unembedded > 0 ? `${formatCount(unembedded, "text")} to prepare for search` : "",
      waiting > 0 ? `${formatCount(waiting, "item")} to read` : "",
    ].filter(Boolean),
  )}
  <Card title="In the background">
    <CardRow
      title={paused ? "Paused" : blocked ? "Waiting" : "Learning from your imports"}
      description={paused
        ? "Imports wait until you resume. Rosemary still learns from your chats."
        : "The newest come first. If you close Rosemary, it carries on next time."}
    >
      {#snippet action()}
        <button
          type="button"
          class="button"
          data-testid="pause"
          onclick={() => backlog.pause(!paused)}
        >
          {#if paused}<Play size={14} />Resume{:else}<Pause size={14} />Pause{/if}
        </button>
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
  </Card>
{/if}

<!-- Reads stored messages again with today's reader: the preview first, and the way back after. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { changes, live } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";
  import { formatCount } from "../text/amounts";
  import ReadAgainDialog from "./ReadAgainDialog.svelte";

  const soFar = live(api.rereadChanges);
  const undoing = new Task();
  let asking = $state<"start" | "undo" | null>(null);

  const close = () => (asking = null);

  const undo = () =>
    undoing.run(async () => {
      const { withdrawn, added } = await api.undoReadingAgain();
      toast.show(
        `Brought back ${formatCount(withdrawn, "memory")}, and withdrew ${added.toLocaleString()}`,
      );
      changes.announce();
      close();
    });
</script>

<Card title="Older memories">
  <CardRow
    title="Read my messages again"
    description="Rosemary reads better than it used to. It can replace what an earlier version learned in this profile, and leaves alone whatever you have decided on."
  >
    {#snippet action()}
      <button
        type="button"
        class="button"
        data-testid="read-again"
        onclick={() => (asking = "start")}
      >
        Preview…
      </button>
    {/snippet}
    <ErrorNotice error={soFar.error} onretry={() => soFar.refresh()} />
  </CardRow>
  {#if soFar.value && soFar.value.read + soFar.value.waiting > 0}
    {const { read, waiting, added, withdrawn } = $derived(soFar.value)}
    <CardRow
      title={waiting > 0
        ? `Read ${read.toLocaleString()} of ${formatCount(read + waiting, "message")} again`
        : `Read ${formatCount(read, "message")} again`}
      description="Learned {formatCount(
        added,
        'memory',
      )} and withdrew {withdrawn.toLocaleString()}. Withdrawn memories are under Held."
    >
      {#snippet action()}
        <button
          type="button"
          class="button"
          data-testid="undo-read-again"
          onclick={() => (asking = "undo")}
        >
          {waiting > 0 ? "Stop and undo…" : "Undo…"}
        </button>
      {/snippet}
    </CardRow>
  {/if}
</Card>

{#if asking === "start"}
  <ReadAgainDialog onclose={close} />
{:else if asking === "undo"}
  <ConfirmDialog
    title="Undo reading again?"
    action="Undo"
    working="Undoing…"
    task={undoing}
    onconfirm={undo}
    onclose={close}
  >
    <p>
      The memories that it withdrew come back, and those that it added are withdrawn. Any that you
      have changed or said again since stay as they are.
    </p>
  </ConfirmDialog>
{/if}

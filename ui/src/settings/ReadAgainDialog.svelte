<!-- What reading again would read and might withdraw, before it starts. -->
<script lang="ts">
  import * as api from "../api";
  import ConfirmDialog from "../controls/ConfirmDialog.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import Working from "../controls/Working.svelte";
  import { changes, live } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { formatCount, formatWait } from "../text/amounts";

  let { onclose }: { onclose: () => void } = $props();
  const preview = live(api.previewReadingAgain);
  const starting = new Task();
  const ready = $derived((preview.value?.messages ?? 0) > 0);

  const start = () =>
    starting.run(async () => {
      await api.readAgain();
      changes.announce();
      onclose();
    });
</script>

<ConfirmDialog
  title="Read my messages again"
  action="Read again"
  working="Starting…"
  task={starting}
  {ready}
  onconfirm={start}
  {onclose}
>
  {#if preview.value}
    {const { messages, seconds, outdated, left_alone, off_the_record } = $derived(preview.value)}
    {#if messages === 0}
      <p data-testid="reread-summary">There is nothing to read again.</p>
    {:else}
      <p data-testid="reread-summary">
        Reading {formatCount(messages, "message")} takes {formatWait(seconds)}, in the background.
        You can close Rosemary meanwhile, and undo it afterwards.
      </p>
      <p class="quiet">
        Left alone: {formatCount(left_alone, "memory")}, including all that you confirmed,
        corrected, pinned or deleted.
      </p>
    {/if}
    {#if off_the_record > 0}
      <p class="quiet">
        Left unread: {formatCount(off_the_record, "message")} of imported chats that may be marked as
        not to be remembered. Importing the same file again tells Rosemary which are.
      </p>
    {/if}
    {#if outdated.length > 0}
      <div class="outdated">
        <h3>Withdrawn unless found again: {formatCount(outdated.length, "memory")}</h3>
        <PagedList brief items={outdated} label="Memories that may be withdrawn">
          {#snippet row({ memory })}
            <p class="words" dir="auto" data-testid="outdated">{memory}</p>
          {/snippet}
        </PagedList>
      </div>
    {/if}
  {:else if preview.error}
    <ErrorNotice error={preview.error} onretry={() => preview.refresh()} />
  {:else}
    <Working>Looking through your messages…</Working>
  {/if}
</ConfirmDialog>

<style>
  .outdated {
    font-size: var(--size-control);
  }

  h3 {
    font-size: inherit;
    font-weight: 500;
  }

  .outdated p {
    margin: var(--space-1) 0;
    padding-left: var(--space-3);
    border-left: 2px solid var(--line);
  }
</style>

<!-- The queue of background work: what waits, what failed and why, and the way to retry. -->
<script lang="ts">
  import * as api from "../api";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import BacklogRow from "../import/BacklogRow.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { formatCount } from "../text/amounts";
  import { groupFailures } from "./failures";

  const { status } = backlog;
  const retrying = new Task();
  const failed = $derived(status.value?.failed ?? []);

  const retry = () =>
    retrying.run(async () => {
      await api.retryFailed();
      changes.announce();
    });
</script>

<Card title="Background work">
  {#if status.value}
    <BacklogRow status={status.value} />
  {:else}
    <CardRow title="The queue" description={status.error ? "It could not be read." : "Reading…"}>
      <ErrorNotice error={status.error} onretry={() => status.refresh()} />
    </CardRow>
  {/if}
  {#if failed.length > 0}
    <CardRow
      title="{formatCount(failed.length, 'item')} could not be read"
      description="The words are safe in the vault, but nothing has been learned from them."
    >
      {#snippet action()}
        <button
          type="button"
          class="button"
          data-testid="retry-failed"
          disabled={retrying.running}
          onclick={retry}
        >
          Retry
        </button>
      {/snippet}
      <PagedList brief items={groupFailures(failed)} label="Failures">
        {#snippet row({ error, count, attempts })}
          <div data-testid="failure">
            <p class="words">{error}</p>
            <p class="note">{formatCount(count, "item")} · {formatCount(attempts, "attempt")}</p>
          </div>
        {/snippet}
      </PagedList>
      <ErrorNotice error={retrying.error} />
    </CardRow>
  {/if}
</Card>

<style>
  div {
    margin: var(--space-1) 0;
    padding-left: var(--space-3);
    border-left: 2px solid var(--danger);
  }
</style>

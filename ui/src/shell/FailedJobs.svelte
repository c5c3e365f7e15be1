<!-- The queue's failures, each with its error, and the way to retry them. -->
<script lang="ts">
  import * as api from "../api";
  import type { FailedJob } from "../bindings";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { formatCount } from "../text/amounts";

  let { jobs }: { jobs: FailedJob[] } = $props();
  const retrying = new Task();

  const retry = () =>
    retrying.run(async () => {
      await api.retryFailed();
      changes.announce();
    });
</script>

<details>
  <summary>{formatCount(jobs.length, "item")} could not be read</summary>
  <PagedList brief items={jobs} label="Failures">
    {#snippet row(job)}
      <p class="words">{job.error}</p>
      <p class="quiet">{formatCount(job.attempts, "attempt")}</p>
    {/snippet}
  </PagedList>
</details>
<button type="button" class="button" disabled={retrying.running} onclick={retry}>Retry</button>
<ErrorNotice error={retrying.error} />

<style>
  details {
    font-size: var(--size-small);
  }

  summary {
    color: var(--danger);
    font-weight: 500;
  }

  .words {
    margin-top: var(--space-2);
  }
</style>

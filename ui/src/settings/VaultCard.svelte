<!-- Where Rosemary keeps its files, and the checks of the vault and of this computer's speed. -->
<script lang="ts">
  import * as api from "../api";
  import type { CheckReport, Speed } from "../bindings";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import Caution from "../controls/Caution.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import { formatBytes, formatCount } from "../text/amounts";

  const storage = live(api.storage);
  const checking = new Task();
  const timing = new Task();
  let report = $state.raw<CheckReport | null>(null);
  let speed = $state.raw<Speed | null>(null);

  const check = () =>
    checking.run(async () => {
      report = null;
      report = await api.checkVault();
    });

  const time = () =>
    timing.run(async () => {
      speed = null;
      speed = await api.benchModel();
    });
</script>

<Card title="This computer">
  <CardRow
    title="Where things are kept"
    description="The vault is the one file that holds all your data."
  >
    <ErrorNotice error={storage.error} onretry={() => storage.refresh()} />
    {#if storage.value}
      <dl>
        <dt class="quiet">Vault</dt>
        <dd class="words">
          {storage.value.vault_folder} ({formatBytes(storage.value.vault_bytes)})
        </dd>
        <dt class="quiet">Models</dt>
        <dd class="words">{storage.value.models_folder}</dd>
      </dl>
    {/if}
  </CardRow>
  <CardRow title="Check the vault" description="Looks for damage, and changes nothing.">
    {#snippet action()}
      <button type="button" class="button" data-testid="check-vault" onclick={check}>Check</button>
    {/snippet}
    {#if checking.running}<Working>Checking…</Working>{/if}
    <ErrorNotice error={checking.error} />
    {#if report?.faults.length === 0}
      <p class="done" role="status" data-testid="check-report">
        No fault in {formatCount(report.memories, "memory")} and {formatCount(
          report.messages,
          "message",
        )}.
      </p>
    {:else if report}
      <div role="alert" data-testid="check-report">
        <Caution>
          The check found faults. In Privacy, export your data while you can, then restore a backup.
        </Caution>
      </div>
      <PagedList brief items={report.faults} label="Faults">
        {#snippet row(fault)}<p class="words">{fault}</p>{/snippet}
      </PagedList>
    {/if}
  </CardRow>
  <CardRow
    title="Speed"
    description="Times the built-in model, which keeps the processor busy for a moment."
  >
    {#snippet action()}
      <button type="button" class="button" data-testid="time-model" onclick={time}>Measure</button>
    {/snippet}
    {#if timing.running}<Working>Measuring…</Working>{/if}
    <ErrorNotice error={timing.error} />
    {#if speed}
      <p role="status">
        It reads {speed.prefill_tokens_per_s.toFixed(0)} and writes {speed.decode_tokens_per_s.toFixed(
          1,
        )}
        tokens a second. A token is a short word, or part of a long one.
      </p>
    {/if}
  </CardRow>
</Card>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-1) var(--space-4);
  }
</style>

<!-- The receipts of past erasures, newest first. -->
<script lang="ts">
  import * as api from "../api";
  import type { Receipt } from "../bindings";
  import { formatMoment } from "../calendar/format";
  import Card from "../controls/Card.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Fold from "../controls/Fold.svelte";
  import Working from "../controls/Working.svelte";
  import EraseReceipt from "../erase/EraseReceipt.svelte";
  import { live } from "../state/changes.svelte";
  import { formatCounts } from "../text/amounts";

  const PAGE = 5;

  const receipts = live(api.receipts);
  const all = $derived(receipts.value ?? []);
  let shown = $state(PAGE);

  function describe({ memories, messages, conversations }: Receipt): string {
    const counts = { memory: memories, message: messages, conversation: conversations };
    return formatCounts(counts) || "Nothing matched";
  }
</script>

<Card title="Receipts" note="Each erasure leaves one. It counts what went, and holds none of it.">
  {#each all.slice(0, shown) as receipt (receipt.id)}
    <Fold title={formatMoment(receipt.erased_at)} note={describe(receipt)} testid="past-receipt">
      <EraseReceipt {receipt} />
    </Fold>
  {:else}
    <div>
      <ErrorNotice error={receipts.error} onretry={() => receipts.refresh()} />
      {#if receipts.loading}<Working>Reading the receipts…</Working>{/if}
      {#if receipts.value}<p class="quiet">Nothing has been erased.</p>{/if}
    </div>
  {/each}
  {#if all.length > shown}
    <button type="button" class="button plain" onclick={() => (shown += 4 * PAGE)}>
      Show older receipts
    </button>
  {/if}
</Card>

<style>
  div {
    padding: var(--space-4);
    font-size: var(--size-control);
  }

  button {
    margin: 0 var(--space-1) var(--space-1);
  }
</style>

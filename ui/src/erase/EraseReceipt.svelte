<!-- What an erasure did, without its content, and what no erasure can do. -->
<script lang="ts">
  import type { Receipt } from "../bindings";
  import { formatMoment } from "../text/dates";
  import Tally from "./Tally.svelte";

  let { receipt }: { receipt: Receipt } = $props();
</script>

<div data-testid="erase-receipt" role="status">
  <p class="quiet">It is gone from every file that Rosemary keeps.</p>
  <Tally {...receipt} />
  <p>Erasure cannot reach earlier exports, backups, other programs or a disk’s own remnants.</p>
  <p class="note">Receipt {receipt.id} · {formatMoment(receipt.erased_at)}</p>
</div>

<style>
  div {
    display: grid;
    gap: var(--space-4);
  }
</style>

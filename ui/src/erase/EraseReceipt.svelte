<!-- What an erasure did, without its content, how that was checked, and what no erasure can do. -->
<script lang="ts">
  import type { Receipt } from "../bindings";
  import { formatMoment } from "../calendar/format";
  import Section from "../controls/Section.svelte";
  import { formatBytes, formatCount } from "../text/amounts";
  import ErasureTally from "./ErasureTally.svelte";

  let { receipt }: { receipt: Receipt } = $props();
  const { checked, stays = [], matched_nothing, out_of_reach } = $derived(receipt);
</script>

<div data-testid="erase-receipt" role="status">
  <p class="quiet">
    {#if matched_nothing}
      Nothing matched, so nothing was erased.
    {:else if stays.some(({ reason }) => reason !== "lookalike")}
      These were erased, but the vault still holds the words elsewhere.
    {:else}
      It is gone from the vault’s files.
    {/if}
  </p>
  <ErasureTally {...receipt} />
  {#if stays.length > 0}
    <Section title="Still in the vault">
      <ul class="bullets">
        {#each stays as { reason, texts, why } (reason)}
          <li>{formatCount(texts, "text")}, {why}</li>
        {/each}
      </ul>
    </Section>
  {/if}
  {#if checked && checked.texts > 0}
    <Section title="Checked">
      <p>
        Rosemary searched the vault’s {formatBytes(checked.bytes)} for
        {formatCount(checked.texts, "text")} that it erased.
        {#if checked.elsewhere === 0}
          It found none.
        {:else}
          It found only {checked.elsewhere.toLocaleString()}, because messages or memories that you
          kept say the same.
        {/if}
      </p>
    </Section>
  {/if}
  {#if out_of_reach.length > 0}
    <Section title="Erasure cannot reach">
      <ul class="bullets">
        {#each out_of_reach as place (place)}<li>{place}</li>{/each}
      </ul>
    </Section>
  {/if}
  <p class="note">Receipt {receipt.id} · {formatMoment(receipt.erased_at)}</p>
</div>

<style>
  div {
    display: grid;
    gap: var(--space-4);
  }

  li::first-letter {
    text-transform: uppercase;
  }
</style>

<!-- Where a memory came from: each of its quotes, and the way to it in its conversation. -->
<script lang="ts">
  import type { MemoryDetail } from "../bindings";
  import { formatDay, formatMoment } from "../calendar/format";
  import { openConversation } from "../chat/open";
  import PagedList from "../controls/PagedList.svelte";
  import Section from "../controls/Section.svelte";
  import { nameProvenance, nameSource } from "./origins";
  import Quote from "./Quote.svelte";

  let { detail }: { detail: MemoryDetail } = $props();

  // A quote outlives its message, so some have no passage.
  const quotes = $derived(
    detail.memory.sources.map(({ message_id, quote }) => ({
      quote,
      passage: detail.passages.find((it) => it.message_id === message_id && it.quote === quote),
    })),
  );
</script>

<Section title="Where it came from">
  {#if quotes.length === 0}
    <p class="quiet">{nameSource(detail)}, and kept as it was written.</p>
  {:else}
    <div>
      <PagedList items={quotes} label="Quotes" brief>
        {#snippet row({ quote, passage })}
          <Quote {quote} before={passage?.before} after={passage?.after}>
            {#if passage}
              {const { provenance, said_at } = $derived(passage)}
              {#if provenance}
                <span class="words" data-testid="detail-source">
                  <bdi>{nameProvenance(provenance)}</bdi>,
                  <time datetime={said_at}>{formatDay(said_at)}</time>
                </span>
              {:else}
                <time datetime={said_at}>{formatMoment(said_at)}</time>
              {/if}
              <button
                type="button"
                class="text-button"
                data-testid="open-conversation"
                onclick={() =>
                  openConversation(passage.conversation_id, {
                    messageId: passage.message_id,
                    quote,
                  })}
              >
                Show in conversation
              </button>
            {:else}
              The rest of that message is no longer kept.
            {/if}
          </Quote>
        {/snippet}
      </PagedList>
    </div>
  {/if}
</Section>

<style>
  p {
    font-size: var(--size-control);
  }

  div :global(li + li) {
    margin-top: var(--space-2);
  }
</style>

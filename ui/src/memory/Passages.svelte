<!-- The exact words that a memory came from, marked within what surrounded them. -->
<script lang="ts">
  import type { Passage, Source } from "../bindings";
  import { openConversation } from "../chat/open";
  import Section from "../controls/Section.svelte";
  import { formatMoment } from "../text/dates";

  let { passages, sources }: { passages: Passage[]; sources: Source[] } = $props();
</script>

<Section title="Where it came from">
  {#each passages as { before, quote, after, said_at, conversation_id }, index (index)}
    <figure>
      <blockquote class="words">
        {before}<mark data-testid="detail-quote">{quote}</mark>{after}
      </blockquote>
      <figcaption class="note">
        <time datetime={said_at}>{formatMoment(said_at)}</time>
        <button type="button" onclick={() => openConversation(conversation_id)}>
          Open conversation
        </button>
      </figcaption>
    </figure>
  {:else}
    <!-- A quote outlives its message. -->
    {#each sources as { quote }, index (index)}
      <figure>
        <blockquote class="words"><mark data-testid="detail-quote">{quote}</mark></blockquote>
      </figure>
    {:else}
      <p class="quiet">Added as written, not learned from a conversation.</p>
    {/each}
  {/each}
</Section>

<style>
  figure {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  blockquote {
    color: var(--text-quiet);
  }

  mark {
    border-bottom: 1.5px solid var(--accent);
    background: var(--accent-soft);
    color: var(--text);
  }

  figcaption {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    margin-top: var(--space-2);
  }

  button {
    color: var(--accent);
    font-weight: 500;
  }

  button:hover {
    text-decoration: underline;
  }
</style>

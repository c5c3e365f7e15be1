<!-- The exact words that a memory came from, marked within what surrounded them. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    quote: string;
    before?: string;
    after?: string;
    children?: Snippet;
  }

  let { quote, before = "", after = "", children }: Props = $props();
</script>

<figure>
  <blockquote class="words quiet">
    {before}<mark data-testid="detail-quote">{quote}</mark>{after}
  </blockquote>
  {#if children}<figcaption class="note">{@render children()}</figcaption>{/if}
</figure>

<style>
  figure {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--ground-quiet);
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
    column-gap: var(--space-3);
    margin-top: var(--space-2);
  }
</style>

<!-- A titled group of rows on a page. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
</script>

<section>
  <h2>{title}</h2>
  {#if note}<p class="quiet">{note}</p>{/if}
  <div>{@render children()}</div>
</section>

<style>
  div {
    margin-top: var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }

  p {
    font-size: var(--size-control);
  }
</style>

<!-- A screen that is one scrolling column of cards. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ScreenHeader from "./ScreenHeader.svelte";

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<ScreenHeader {title} />
<div class="scroller">
  <div class="page">{@render children()}</div>
</div>

<style>
  .scroller {
    position: relative;
    overflow-y: auto;
  }

  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-6);
    max-width: var(--measure);
    margin: auto;
    padding: var(--space-5) var(--space-5) var(--space-6);
  }
</style>

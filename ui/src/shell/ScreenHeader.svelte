<!-- The bar at the top of a screen: its title and its main action. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, children }: { title: string; children?: Snippet } = $props();
</script>

<header>
  <h1 class="one-line" dir="auto">{title}</h1>
  {@render children?.()}
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
    height: var(--bar);
    padding: 0 var(--space-5);
    border-bottom: 1px solid var(--line);
  }
</style>

<!-- The bar at the top of a screen: its title and its main action. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    /** Stands before the title, such as the way back. */
    before?: Snippet;
    children?: Snippet;
  }

  let { title, before, children }: Props = $props();
</script>

<header>
  {@render before?.()}
  <h1 class="one-line"><bdi>{title}</bdi></h1>
  {@render children?.()}
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar);
    padding: 0 var(--space-5);
    border-bottom: 1px solid var(--line);
  }

  h1 {
    flex: 1;
  }
</style>

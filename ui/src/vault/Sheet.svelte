<!-- Fills the window with one matter, while there is no open vault to show. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Logo from "../controls/Logo.svelte";

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<main tabindex="-1">
  <div>
    <Logo size={56} />
    <h1>{title}</h1>
    {@render children()}
  </div>
</main>

<style>
  main {
    height: 100%;
    overflow-y: auto;
  }

  /* Hung from the top, so that a field stays put when an error appears below it. */
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    max-width: 31rem;
    margin: auto;
    padding: 18vh var(--space-5) var(--space-5);
  }

  h1 {
    font-size: var(--size-title);
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
</style>

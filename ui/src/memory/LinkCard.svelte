<!-- Leads from the open memory to another, or to a conversation. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { testid, onclick, children }: { testid: string; onclick: () => void; children: Snippet } =
    $props();
</script>

<button type="button" data-testid={testid} {onclick}>{@render children()}</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0 var(--space-3);
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    font-size: var(--size-control);
  }

  button:hover {
    background: var(--ground-quiet);
  }
</style>

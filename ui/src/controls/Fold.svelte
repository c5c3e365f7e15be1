<!-- A row of a card that opens to show more. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    note?: string;
    testid?: string;
    children: Snippet;
  }

  let { title, note, testid, children }: Props = $props();
  let open = $state(false);
</script>

<details bind:open>
  <summary data-testid={testid}>
    <span class="title">{title}</span>
    {#if note}<span class="note">{note}</span>{/if}
    <ChevronDown size={15} />
  </summary>
  {#if open}<div>{@render children()}</div>{/if}
</details>

<style>
  details:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  summary {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius-large);
    outline-offset: -2px;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  .title {
    flex: auto;
    font-weight: 500;
  }

  .note {
    text-align: end;
  }

  summary > :global(svg) {
    color: var(--text-quiet);
  }

  [open] > summary > :global(svg) {
    rotate: 180deg;
  }

  div {
    padding: 0 var(--space-4) var(--space-4);
    font-size: var(--size-control);
  }
</style>

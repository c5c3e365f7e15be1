<!-- Chooses which state of memory to list, and says how many there are of each. -->
<script lang="ts">
  import type { Filter, Groups } from "./filters";

  const CHOICES: [Filter, string][] = [
    ["believed", "Believed"],
    ["held", "Held"],
    ["superseded", "Replaced"],
    ["deleted", "Deleted"],
  ];

  let { filter = $bindable(), groups }: { filter: Filter; groups: Groups } = $props();
</script>

<div role="group" aria-label="State">
  {#each CHOICES as [choice, label] (choice)}
    <button
      type="button"
      data-testid="filter-{choice}"
      aria-pressed={filter === choice}
      onclick={() => (filter = choice)}
    >
      {label}
      {#if groups[choice].length > 0}
        <span class="note">{groups[choice].length.toLocaleString()}</span>
      {/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--ground-hover);
  }

  button {
    min-height: 1.75rem;
    padding: 0 var(--space-2);
    border-radius: calc(var(--radius) - 2px);
    color: var(--text-quiet);
    font-size: var(--size-control);
    font-weight: 500;
  }

  button:hover,
  [aria-pressed="true"] {
    color: var(--text);
  }

  [aria-pressed="true"] {
    background: var(--ground);
  }

  span {
    margin-left: 2px;
    font-weight: 400;
  }
</style>

<!-- One heading of About you, short enough for all of them to fit one screen. -->
<script lang="ts">
  import type { Lines } from "../bindings";
  import MemoryLine from "../memory/MemoryLine.svelte";

  const FEW = 4;

  let { title, rows }: Pick<Lines, "title" | "rows"> = $props();
  let unfolded = $state(false);
</script>

<section data-testid="about-section">
  <header>
    <h2 class="note">{title}</h2>
    {#if rows.length > FEW}
      <button
        type="button"
        class="note text-button"
        aria-expanded={unfolded}
        onclick={() => (unfolded = !unfolded)}
      >
        {unfolded ? "Fewer" : `${rows.length - FEW} more`}<span class="spoken-only">: {title}</span>
      </button>
    {/if}
  </header>
  <ul aria-label={title}>
    {#each unfolded ? rows : rows.slice(0, FEW) as row (row.memory.id)}
      <MemoryLine {row} testid="about-line" />
    {/each}
  </ul>
</section>

<style>
  section {
    position: relative;
    padding: 0 var(--space-2) var(--space-4);
    break-inside: avoid;
  }

  header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    margin-bottom: var(--space-1);
    padding-bottom: var(--space-1);
    border-bottom: 1px solid var(--line);
  }
</style>

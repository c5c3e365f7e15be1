<!-- A few named numbers, side by side. -->
<script lang="ts">
  let { counts }: { counts: Record<string, number> } = $props();
</script>

<dl>
  {#each Object.entries(counts) as [name, count] (name)}
    <div>
      <dt class="note">{name}</dt>
      <dd>{count.toLocaleString()}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(5.5rem, 1fr));
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  dd {
    font-size: var(--size-large);
    font-weight: 600;
  }
</style>

<!-- One thing to do, in a card: its name, what it does, its control and its outcome. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    description: string;
    action?: Snippet;
    children?: Snippet;
  }

  let { title, description, action, children }: Props = $props();
</script>

<section>
  <div class="summary">
    <div>
      <h3>{title}</h3>
      <p class="quiet">{description}</p>
    </div>
    {#if action}<div class="buttons">{@render action()}</div>{/if}
  </div>
  {@render children?.()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-4);
    font-size: var(--size-control);
  }

  section:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  .summary {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2) var(--space-5);
  }

  .summary > :first-child {
    flex: 1 1 14rem;
    min-width: 0;
  }

  .buttons {
    flex: 0 1 auto;
  }

  h3 {
    overflow-wrap: anywhere;
    font-size: var(--size-body);
    font-weight: 500;
  }
</style>

<!-- Explains an empty view, and what would fill it. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  let {
    icon: Icon,
    title,
    children,
  }: { icon: LucideIcon; title: string; children: Snippet } = $props();
</script>

<div class="empty">
  <span><Icon size={22} /></span>
  <h2>{title}</h2>
  <p class="quiet">{@render children()}</p>
</div>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    max-width: 25rem;
    margin: auto;
    padding: var(--space-6) 0;
    text-align: center;
  }

  span {
    display: flex;
    margin-bottom: var(--space-3);
    padding: var(--space-3);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    color: var(--accent);
  }

  h2 {
    font-size: var(--size-large);
  }
</style>

<!-- A short, scrolling list of things to tick. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    /** Of each row. */
    testid: string;
    items: { id: string; text: string; note: string }[];
    ticked: string[];
    disabled?: boolean;
    /** Follows the last row. */
    children?: Snippet;
  }

  let { label, testid, items, ticked = $bindable(), disabled = false, children }: Props = $props();

  function set(id: string, on: boolean) {
    ticked = on ? [...ticked, id] : ticked.filter((other) => other !== id);
  }
</script>

<div role="group" aria-label={label}>
  {#each items as { id, text, note } (id)}
    <label class="check" data-testid={testid}>
      <input
        type="checkbox"
        {disabled}
        bind:checked={() => ticked.includes(id), (on) => set(id, on)}
      />
      <span class="item">
        <span class="words">{text}</span>
        <span class="note">{note}</span>
      </span>
    </label>
  {/each}
  {@render children?.()}
</div>

<style>
  div {
    max-height: var(--checklist-height, 10.5rem);
    padding: var(--space-1);
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  label {
    padding: 0.3125rem var(--space-2);
    border-radius: calc(var(--radius) - 2px);
    font-size: var(--size-control);
    cursor: pointer;
  }

  label:hover {
    background: var(--ground-quiet);
  }

  .item {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: var(--space-2);
  }

  .words {
    flex: 1 1 13rem;
  }

  input {
    flex: none;
  }
</style>

<!-- A choice among a few views, all of them in sight, each perhaps with a count. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    /** Each button's is this, a hyphen and its value. */
    testid: string;
    value: Value;
    options: [value: Value, name: string, count?: number][];
  }

  let { label, testid, value = $bindable(), options }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as [option, name, count] (option)}
    <button
      type="button"
      data-testid="{testid}-{option}"
      aria-pressed={value === option}
      onclick={() => (value = option)}
    >
      {name}
      {#if count}<span class="note">{count.toLocaleString()}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--ground-hover);
  }

  button {
    flex: auto;
    min-height: 1.75rem;
    padding: 0 var(--space-2);
    border-radius: calc(var(--radius) - 2px);
    color: var(--text-quiet);
    font-size: var(--size-control);
    font-weight: 500;
    text-align: center;
    white-space: nowrap;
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

  @container screen (max-width: 24rem) {
    span {
      display: none;
    }
  }
</style>

<!-- A choice among a few things that each need a line of explanation. -->
<script lang="ts" module>
  export interface Option<Value> {
    value: Value;
    name: string;
    note: string;
    disabled?: boolean;
  }
</script>

<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    testid: string;
    value: Value | undefined;
    options: Option<Value>[];
    onchoose: (value: Value) => void;
  }

  let { label, testid, value, options, onchoose }: Props = $props();
  const group = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label data-testid={testid} class={{ chosen: option.value === value, quiet: option.disabled }}>
      <input
        type="radio"
        name={group}
        value={option.value}
        disabled={option.disabled}
        checked={option.value === value}
        onchange={() => onchoose(option.value)}
      />
      <span>
        <span class="name">{option.name}</span>
        <span class="note">{option.note}</span>
      </span>
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
    gap: var(--space-2);
  }

  label {
    display: flex;
    gap: var(--space-2);
    padding: 0.625rem var(--space-3);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  label:not(.quiet) {
    cursor: pointer;
  }

  .chosen {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  input {
    margin-top: 2px;
  }

  .name,
  .note {
    display: block;
  }

  .name {
    font-size: var(--size-control);
    font-weight: 500;
  }
</style>

<!-- A native drop-down list, drawn like the other fields. -->
<script lang="ts" generics="Value">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";

  interface Props {
    label: string;
    value: Value;
    options: [Value, string][];
  }

  let { label, value = $bindable(), options }: Props = $props();
</script>

<div>
  <select class="field" aria-label={label} bind:value>
    {#each options as [option, text] (option)}<option value={option}>{text}</option>{/each}
  </select>
  <ChevronDown size={14} />
</div>

<style>
  div {
    display: grid;
    flex: none;
    grid-template-areas: "field";
    align-items: center;
  }

  select {
    grid-area: field;
    padding-right: var(--space-6);
    cursor: pointer;
  }

  div > :global(svg) {
    grid-area: field;
    justify-self: end;
    margin-right: var(--space-2);
    color: var(--text-quiet);
    pointer-events: none;
  }
</style>

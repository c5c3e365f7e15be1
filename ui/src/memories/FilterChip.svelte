<!-- One filter: its name while it is unset, and its value, with a way to clear it, once it is set. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import X from "@lucide/svelte/icons/x";
  import type { Offers } from "../controls/picker";
  import Picker from "../controls/Picker.svelte";

  interface Props {
    label: string;
    testid: string;
    value: string | null | undefined;
    offers: Offers;
    placeholder?: string;
    nothing?: string;
    /** Absent where there is always a value. */
    onclear?: () => void;
  }

  let { label, testid, value, offers, placeholder, nothing, onclear }: Props = $props();
  const set = $derived(Boolean(value && onclear));
  let anchor = $state<HTMLElement>();
  let open = $state(false);

  function clear() {
    anchor?.focus();
    onclear?.();
  }
</script>

<div class={{ set }}>
  <button
    type="button"
    data-testid={testid}
    aria-haspopup="dialog"
    aria-label={value ? `${label}: ${value}` : label}
    title={value && label}
    bind:this={anchor}
    onclick={() => (open = true)}
  >
    <span class="one-line" dir="auto">{value ?? label}</span>
    {#if !set}<ChevronDown size={12} />{/if}
  </button>
  {#if set}
    <button type="button" data-testid="{testid}-clear" aria-label="Clear {label}" onclick={clear}>
      <X size={12} />
    </button>
  {/if}
</div>
{#if open && anchor}
  <Picker {label} {anchor} {offers} {placeholder} {nothing} onclose={() => (open = false)} />
{/if}

<style>
  div {
    display: flex;
    max-width: 15rem;
    border-radius: var(--radius);
    color: var(--text-quiet);
    font-size: var(--size-control);
  }

  div:hover {
    background: var(--ground-hover);
  }

  div.set {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 500;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 1.5rem;
    height: 1.75rem;
    padding: 0 var(--space-2);
    border-radius: inherit;
  }

  .set button:first-child {
    padding-right: 0;
  }

  button + button {
    flex: none;
    padding: 0 0.375rem;
  }
</style>

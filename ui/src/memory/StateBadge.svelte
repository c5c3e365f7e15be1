<!-- A memory's state, named and coloured the same way everywhere. -->
<script lang="ts">
  import type { State } from "../bindings";
  import { STATE_NAMES } from "./states";

  interface Props {
    state: State;
    expired?: boolean;
    lapsed?: boolean;
  }

  let { state, expired = false, lapsed = false }: Props = $props();
  const overruled = $derived(expired ? "Expired" : lapsed ? "Past its date" : null);
</script>

<span class={overruled ? undefined : state}>{overruled ?? STATE_NAMES[state]}</span>

<style>
  span {
    display: inline-block;
    padding: 0 var(--space-2);
    border-radius: var(--radius-large);
    background: var(--ground-hover);
    color: var(--text-quiet);
    font-size: 0.6875rem;
    font-weight: 500;
    line-height: 1.125rem;
    white-space: nowrap;
  }

  .confirmed {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .held {
    background: var(--caution-soft);
    color: var(--caution);
  }

  .deleted {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>

<!-- A memory's state, named and coloured the same way everywhere. -->
<script lang="ts">
  import type { State } from "../bindings";
  import { STATE_NAMES } from "./states";

  let { state, expired = false }: { state: State; expired?: boolean } = $props();
</script>

<span class={expired ? undefined : state}>{expired ? "Expired" : STATE_NAMES[state]}</span>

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

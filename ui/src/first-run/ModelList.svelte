<!-- Each model's purpose, licence and size. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import type { ModelStatus } from "../bindings";
  import { setup } from "../state/setup.svelte";
  import { formatBytes } from "../text/amounts";

  let { models, testid = "model" }: { models: ModelStatus[]; testid?: string } = $props();
</script>

<ul aria-label="Models">
  {#each models as model (model.name)}
    <li data-testid={testid}>
      <div>
        <p>{model.purpose}</p>
        <p class="note">{model.name} · {model.licence}</p>
      </div>
      <p class="note size">
        {#if model.installed}
          <span class="done" role="img" aria-label="Installed"><Check size={14} /></span>
          {formatBytes(model.disk_bytes)}
        {:else}
          {formatBytes(model[setup.size])} to get
        {/if}
      </p>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: var(--space-2);
    font-size: var(--size-control);
  }

  li,
  .size,
  .done {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }

  div {
    overflow-wrap: anywhere;
  }

  .size {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>

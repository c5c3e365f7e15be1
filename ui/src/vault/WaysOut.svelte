<!-- What is left to do with a vault that will not open, folded away until it is asked for. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { recovery } from "./recovery.svelte";

  let {
    question,
    open = false,
    children,
  }: { question: string; open?: boolean; children: Snippet } = $props();
</script>

<details {open}>
  <summary class="quiet">{question}</summary>
  <div class="ways">
    <p>{@render children()}</p>
    <div class="buttons">
      <button type="button" class="button" onclick={() => recovery.chooseBackup()}>
        Restore a backup…
      </button>
      <button type="button" class="button danger" onclick={() => recovery.askToRemove()}>
        Remove all data…
      </button>
    </div>
    <ErrorNotice error={recovery.choosing.error} />
  </div>
</details>

<style>
  details {
    margin-top: var(--space-2);
    font-size: var(--size-control);
  }

  summary {
    width: fit-content;
  }

  .ways {
    display: grid;
    gap: var(--space-3);
    margin-top: var(--space-3);
  }
</style>

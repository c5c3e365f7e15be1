<!-- A message from the user, with what Rosemary learned from it. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import Working from "../controls/Working.svelte";
  import MemoryChips from "./MemoryChips.svelte";

  interface Props {
    text: string;
    learned?: Memory[];
    queued?: boolean;
    error?: string | null;
    notice?: string | null;
  }

  let { text, learned = [], queued = false, error = null, notice = null }: Props = $props();
</script>

<article aria-label="You">
  <p class={["words bubble", { quiet: !text }]}>{text || "Erased"}</p>
  <MemoryChips label="Learned" testid="learned" memories={learned} />
  {#if error !== null}
    <p class="note words failure">
      Could not be read for memories: <span data-testid="error">{error}</span>
    </p>
  {:else if queued}
    <Working>Reading this for memories…</Working>
  {:else if notice !== null}
    <p class="note">{notice}</p>
  {/if}
</article>

<style>
  article {
    --chips-side: flex-end;
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    gap: var(--space-2);
    padding-left: 12%;
  }

  .bubble {
    padding: var(--space-2) 0.875rem;
    border-radius: var(--radius-large);
    background: var(--ground-hover);
  }

  .failure {
    color: var(--danger);
    text-align: end;
    white-space: normal;
  }
</style>

<!-- Some text, with a quote marked if it holds one. -->
<script lang="ts">
  import { splitAt } from "./quote";

  let { text, quote }: { text: string; quote?: string } = $props();
  const parts = $derived(splitAt(text, quote));
</script>

{#if parts}{parts[0]}<mark data-testid="transcript-quote">
    {parts[1]}
  </mark>{parts[2]}{:else}{text}{/if}

<style>
  mark {
    border-radius: 3px;
    background: var(--caution-soft);
    color: var(--text);
    box-shadow: 0 2px 0 var(--caution);
  }
</style>

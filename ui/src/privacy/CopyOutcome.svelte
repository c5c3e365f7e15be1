<!-- Says that a copy is being written, where it went, or why it failed. -->
<script lang="ts">
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import type { Copy } from "./copies.svelte";

  let { copy }: { copy: Copy } = $props();
</script>

{#if copy.saving.running}
  <Working>Saving…</Working>
{:else if copy.path}
  <p class="words done" role="status" data-testid="saved-to">Saved to {copy.path}</p>
{/if}
<ErrorNotice error={copy.saving.error} />

<!-- Asks for the phrase or the name to erase, and opens the preview. -->
<script lang="ts">
  import { erasure } from "../erase/erasure.svelte";

  let { kind, label }: { kind: "text" | "entity"; label: string } = $props();
  let typed = $state("");
  const value = $derived(typed.trim());

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    erasure.begin({ kind, value });
  }
</script>

<form {onsubmit}>
  <input
    class="field"
    autocomplete="off"
    aria-label={label}
    placeholder={label}
    bind:value={typed}
  />
  <button type="submit" class="button danger" disabled={value === ""}>Erase…</button>
</form>

<style>
  form {
    display: flex;
    gap: var(--space-2);
  }
</style>

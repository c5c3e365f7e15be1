<!-- Puts some text on the clipboard, and says for a moment that it has. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Copy from "@lucide/svelte/icons/copy";
  import { toast } from "../state/toast.svelte";

  const CONFIRM_MS = 2000;

  let { text, label }: { text: string; label: string } = $props();
  let copied = $state(false);

  const copy = () =>
    toast.attempt(async () => {
      await navigator.clipboard.writeText(text);
      copied = true;
      setTimeout(() => (copied = false), CONFIRM_MS);
    });
</script>

<button
  type="button"
  class="button plain icon"
  data-testid="copy"
  aria-label={label}
  title={label}
  onclick={copy}
>
  {#if copied}<Check size={14} />{:else}<Copy size={14} />{/if}
</button>
<span class="spoken-only" role="status" data-testid="copied">{copied ? "Copied" : ""}</span>

<!-- Puts some text on the clipboard, and says for a moment that it has. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Copy from "@lucide/svelte/icons/copy";
  import { toast } from "../state/toast.svelte";
  import IconButton from "./IconButton.svelte";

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

<IconButton {label} icon={copied ? Check : Copy} data-testid="copy" onclick={copy} />
<span class="spoken-only" role="status" data-testid="copied">{copied ? "Copied" : ""}</span>

<!-- What a chat is for, before its first message. -->
<script lang="ts">
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import MessageCircle from "@lucide/svelte/icons/message-circle";
  import EmptyState from "../controls/EmptyState.svelte";
  import { chat } from "./chat.svelte";
</script>

{#if chat.isPrivate}
  <EmptyState icon={EyeOff} title="This chat is private">
    Rosemary can use what it already knows, but saves nothing that is said here and learns nothing
    from it.
  </EmptyState>
{:else}
  <EmptyState icon={MessageCircle} title="What should Rosemary know?">
    Tell it about your life, or ask about something that you said before. Nothing leaves this
    computer.
  </EmptyState>
{/if}

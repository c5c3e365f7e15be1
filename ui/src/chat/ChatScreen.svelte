<!-- The Chat screen: the open conversation above the composer. -->
<script lang="ts">
  import Eraser from "@lucide/svelte/icons/eraser";
  import X from "@lucide/svelte/icons/x";
  import * as api from "../api";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { changes } from "../state/changes.svelte";
  import { Query } from "../state/query.svelte";
  import { toast } from "../state/toast.svelte";
  import { titleOf } from "../text/title";
  import { chat } from "./chat.svelte";
  import Composer from "./Composer.svelte";
  import Transcript from "./Transcript.svelte";

  const id = $derived(chat.conversationId);
  // Whatever keeps this from being read keeps the transcript too, which shows the error.
  const conversation = new Query(async () => (id === null ? null : api.conversation(id)));
  const title = $derived.by(() => {
    if (id === null) return chat.isPrivate ? "Private chat" : "New chat";
    return conversation.value?.id === id ? titleOf(conversation.value) : "Conversation";
  });

  $effect(() => {
    if (id !== null && changes.count > 0) void conversation.refresh();
  });
</script>

<ScreenHeader {title}>
  {#if id !== null}
    <button
      type="button"
      class="button plain"
      data-testid="erase-conversation"
      aria-label="Erase this conversation…"
      onclick={() => erasure.begin({ kind: "conversation", value: id })}
    >
      <Eraser size={14} />Erase…
    </button>
  {:else if chat.isPrivate && !chat.isNew}
    <button
      type="button"
      class="button plain"
      data-testid="end-private"
      onclick={() => toast.attempt(() => chat.endPrivate())}
    >
      <X size={14} />End and discard
    </button>
  {/if}
</ScreenHeader>
<Transcript />
<Composer />

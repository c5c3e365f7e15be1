<!-- The Chat screen: the open conversation above the composer. -->
<script lang="ts">
  import Eraser from "@lucide/svelte/icons/eraser";
  import { erasure } from "../erase/erasure.svelte";
  import ScreenHeader from "../shell/ScreenHeader.svelte";
  import { chat } from "./chat.svelte";
  import Composer from "./Composer.svelte";
  import { titleOf } from "./title";
  import Transcript from "./Transcript.svelte";

  const conversation = $derived(
    chat.conversations.value?.find(({ id }) => id === chat.conversationId),
  );
</script>

<ScreenHeader title={conversation ? titleOf(conversation) : "New chat"}>
  {#if conversation}
    <button
      type="button"
      class="button plain"
      onclick={() => erasure.begin({ kind: "conversation", value: conversation.id })}
    >
      <Eraser size={14} />Erase conversation…
    </button>
  {/if}
</ScreenHeader>
<Transcript />
<Composer />

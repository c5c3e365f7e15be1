<!-- An erasure in four numbers, laid out alike in its preview and its receipt. -->
<script lang="ts">
  import type { Receipt } from "../bindings";
  import Tally from "../controls/Tally.svelte";

  type Counts = Pick<Receipt, "memories" | "revisions" | "messages" | "conversations">;

  let { memories, revisions, messages, conversations }: Counts = $props();
</script>

<Tally
  counts={{
    Memories: memories,
    Revisions: revisions,
    Messages: messages,
    Conversations: conversations,
  }}
/>

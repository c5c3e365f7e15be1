<!-- An erasure in four numbers, laid out alike in its preview and its receipt. -->
<script lang="ts">
  import type { Receipt } from "../bindings";

  type Counts = Pick<Receipt, "memories" | "revisions" | "messages" | "conversations">;

  let { memories, revisions, messages, conversations }: Counts = $props();
  const counts = $derived({
    Memories: memories,
    Revisions: revisions,
    Messages: messages,
    Conversations: conversations,
  });
</script>

<dl>
  {#each Object.entries(counts) as [name, count] (name)}
    <div>
      <dt class="note">{name}</dt>
      <dd>{count.toLocaleString()}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--ground-quiet);
  }

  dd {
    font-size: var(--size-large);
    font-weight: 600;
  }
</style>

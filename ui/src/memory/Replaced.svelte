<!-- The memories that a newer one replaced, each with the one step that brings it back. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import { navigation } from "../state/navigation.svelte";
  import { toast } from "../state/toast.svelte";
  import { bringBack } from "./actions";

  let { memories }: { memories: Memory[] } = $props();
</script>

{#each memories as memory (memory.id)}
  <p class="note" data-testid="replacement">
    Replaced
    <button type="button" class="words" onclick={() => (navigation.memoryId = memory.id)}>
      <q dir="auto">{memory.memory}</q>
    </button>
    <button
      type="button"
      class="back"
      data-testid="bring-back"
      aria-label="Still true: {memory.memory}"
      title="Believe it again, beside the new one"
      onclick={() => toast.attempt(() => bringBack([memory], "both_true"))}
    >
      Still true
    </button>
  </p>
{/each}

<style>
  p {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
  }

  button:hover {
    text-decoration: underline;
  }

  .back {
    flex: none;
    color: var(--accent);
  }
</style>

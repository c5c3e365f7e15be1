<!-- Deleted memories that the user has told of again, each with the one step that restores it. -->
<script lang="ts">
  import type { Memory } from "../bindings";
  import { toast } from "../state/toast.svelte";
  import { bringBack } from "./actions";

  let { memories }: { memories: Memory[] } = $props();
</script>

{#each memories as memory (memory.id)}
  <p class="note" data-testid="retold">
    Not learned, since you deleted <q dir="auto">{memory.memory}</q>
    <button
      type="button"
      class="text-button"
      data-testid="restore-retold"
      aria-label="Restore: {memory.memory}"
      onclick={() => toast.attempt(() => bringBack([memory], "restore"))}
    >
      Restore
    </button>
  </p>
{/each}

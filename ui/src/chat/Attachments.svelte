<!-- The photos that will go with the next message. -->
<script lang="ts">
  import Image from "@lucide/svelte/icons/image";
  import X from "@lucide/svelte/icons/x";
  import PhotoModel from "../first-run/PhotoModel.svelte";
  import type { Thread } from "./thread.svelte";

  let { thread, onremove }: { thread: Thread; onremove: () => void } = $props();

  function remove(id: number) {
    thread.photos = thread.photos.filter((photo) => photo.id !== id);
    onremove();
  }
</script>

{#if thread.photos.length > 0}
  <PhotoModel />
  <div class="chips" role="group" aria-label="Attached photos">
    {#each thread.photos as { id, name } (id)}
      <button
        type="button"
        class="chip"
        data-testid="attached"
        aria-label="Remove {name}"
        title="Remove {name}"
        onclick={() => remove(id)}
      >
        <Image size={13} /><span class="one-line" dir="auto">{name}</span><X size={13} />
      </button>
    {/each}
  </div>
{/if}

<style>
  button {
    max-width: min(18rem, 100%);
  }

  button > :global(svg) {
    flex: none;
  }
</style>

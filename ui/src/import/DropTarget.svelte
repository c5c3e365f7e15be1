<!-- Takes files that are dropped anywhere on the window to the Import screen, and photos on Chat to its message. -->
<script lang="ts">
  import Import from "@lucide/svelte/icons/import";
  import { onMount } from "svelte";
  import * as api from "../api";
  import { chat } from "../chat/chat.svelte";
  import { isDialogOpen } from "../controls/keys";
  import { toFailure } from "../state/failure";
  import { navigation } from "../state/navigation.svelte";
  import { toast } from "../state/toast.svelte";
  import { importer } from "./importer.svelte";

  let hovering = $state(false);
  let mounted = true;

  // The channels outlive this component, and a locked window or an open dialog takes no files.
  const accepts = () => mounted && !isDialogOpen();

  const inChat = $derived(navigation.screen === "chat");

  async function drop() {
    if (!accepts()) return;
    const photos = inChat ? await api.droppedPhotos() : [];
    if (photos.length > 0) return chat.thread.attach(photos);
    navigation.go("import");
    void importer.choose(api.chooseDropped);
  }

  onMount(() => {
    api
      .watchDrops(
        (over) => (hovering = over && accepts()),
        () => void toast.attempt(drop),
      )
      .catch((thrown: unknown) => (importer.choosing.error = toFailure(thrown)));
    return () => (mounted = false);
  });
</script>

{#if hovering}
  <p role="status" data-testid="drop-target">
    <Import size={28} />
    {importer.importing.running ? "Another import is still running" : "Drop to see what it holds"}
    {#if inChat}<span class="note">Photos are attached to your message.</span>{/if}
  </p>
{/if}

<style>
  p {
    position: fixed;
    inset: var(--space-3);
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-2);
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--size-large);
    font-weight: 600;
    opacity: 0.96;
    pointer-events: none;
  }
</style>

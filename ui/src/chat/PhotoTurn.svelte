<!-- A photo, of which there is only its name and what a model saw in it. -->
<script lang="ts">
  import Image from "@lucide/svelte/icons/image";
  import type { Memory } from "../bindings";
  import MemoryChips from "./MemoryChips.svelte";
  import Quoted from "./Quoted.svelte";

  interface Props {
    name: string | null;
    /** Once the model has given it. */
    description?: string;
    suggested?: Memory[];
    quote?: string;
  }

  let { name, description, suggested = [], quote }: Props = $props();
</script>

<article aria-label="Photo">
  <div class="photo" data-testid="photo">
    <p class="name">
      <Image size={14} /><span class="one-line" dir="auto">{name ?? "Photo"}</span>
    </p>
    {#if description !== undefined}
      <p class="words"><Quoted text={description || "Erased"} {quote} /></p>
      <p class="note">A model’s description, which can be wrong. The picture is not kept.</p>
    {/if}
  </div>
  <MemoryChips label="Suggested" testid="suggested" memories={suggested} />
</article>

<style>
  article {
    --chips-side: flex-end;
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    gap: var(--space-2);
    padding-left: 12%;
  }

  .photo {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    max-width: 100%;
    padding: var(--space-2) 0.875rem;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
  }

  .name {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    font-weight: 500;
  }

  .name > :global(svg) {
    flex: none;
  }
</style>

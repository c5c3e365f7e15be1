<!-- Says that something is under way, to eyes and to screen readers. -->
<script lang="ts">
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";
  import type { Snippet } from "svelte";

  let { children }: { children: Snippet } = $props();
</script>

<p class="note" role="status"><span><LoaderCircle size={13} /></span>{@render children()}</p>

<style>
  p {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  /* Few steps a turn: without a GPU, every frame takes processor time from the models. */
  span {
    display: flex;
    animation: turn 1.2s steps(12) infinite;
  }

  @keyframes turn {
    to {
      transform: rotate(1turn);
    }
  }
</style>

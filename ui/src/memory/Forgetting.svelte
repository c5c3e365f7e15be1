<!-- The two ways to be rid of a memory, and the difference between them. -->
<script lang="ts">
  import Eraser from "@lucide/svelte/icons/eraser";
  import type { Memory } from "../bindings";
  import { erasure } from "../erase/erasure.svelte";
  import ActionButton from "./ActionButton.svelte";
  import { act, actionsFor } from "./actions";

  let { memory, run }: { memory: Memory; run: (work: () => Promise<void>) => void } = $props();
  const deletion = $derived(actionsFor([memory]).find(({ decision }) => decision === "delete"));
</script>

<footer>
  <div class="buttons">
    {#if deletion}
      <ActionButton
        name={deletion.name}
        icon={deletion.icon}
        key={deletion.key}
        data-testid="delete"
        onclick={() => run(() => act(deletion, [memory]))}
      />
    {/if}
    <ActionButton
      name="Erase…"
      icon={Eraser}
      danger
      data-testid="erase"
      onclick={() => erasure.begin({ kind: "memory", value: memory.id })}
    />
  </div>
  <p class="note">
    Delete stops Rosemary using it and can be undone; erase removes its words from the vault for
    good.
  </p>
</footer>

<style>
  footer {
    position: sticky;
    bottom: 0;
    display: grid;
    gap: var(--space-2);
    margin-top: auto;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--line);
    background: var(--ground);
  }

  .buttons {
    gap: var(--space-1);
  }

  @media (max-height: 32rem) {
    footer {
      position: static;
    }
  }
</style>

<!-- A memory's text and state, with everything that the user can do to it. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Pin from "@lucide/svelte/icons/pin";
  import PinOff from "@lucide/svelte/icons/pin-off";
  import Undo from "@lucide/svelte/icons/undo-2";
  import * as api from "../api";
  import type { Memory } from "../bindings";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { changes } from "../state/changes.svelte";
  import { Task } from "../state/task.svelte";
  import Correction from "./Correction.svelte";
  import StateBadge from "./StateBadge.svelte";
  import { explainState, isBelieved } from "./states";

  let { memory }: { memory: Memory } = $props();
  const acting = new Task();
  let correcting = $state(false);
  let statement: HTMLElement;

  function act(command: (id: string) => Promise<Memory>) {
    // The pressed button goes away with the change of state; focus must not go with it.
    statement.focus();
    return acting.run(async () => {
      await command(memory.id);
      changes.announce();
    });
  }

  function endCorrection() {
    correcting = false;
    statement.focus();
  }
</script>

<div class="statement" tabindex="-1" bind:this={statement}>
  {#if correcting}
    <Correction {memory} ondone={endCorrection} />
  {:else}
    <p class="words text" data-testid="detail-text">{memory.memory}</p>
    <p class="note" role="status"><StateBadge state={memory.state} /> {explainState(memory)}</p>
    <div class="buttons">
      {#if memory.state === "unreviewed" || memory.state === "held"}
        <button
          type="button"
          class="button"
          data-testid="confirm"
          onclick={() => act(api.confirmMemory)}
        >
          <Check size={14} />Confirm
        </button>
      {:else if memory.state !== "confirmed"}
        <button
          type="button"
          class="button"
          data-testid="restore"
          onclick={() => act(api.restoreMemory)}
        >
          <Undo size={14} />Restore
        </button>
      {/if}
      {#if memory.state !== "deleted"}
        <button
          type="button"
          class="button"
          data-testid="correct"
          onclick={() => (correcting = true)}
        >
          <Pencil size={13} />Correct
        </button>
        <button
          type="button"
          class="button"
          data-testid="delete"
          onclick={() => act(api.deleteMemory)}
        >
          Delete
        </button>
      {/if}
      <button
        type="button"
        class="button danger"
        data-testid="erase"
        onclick={() => erasure.begin({ kind: "memory", value: memory.id })}
      >
        Erase…
      </button>
    </div>
    {#if isBelieved(memory.state)}
      <div class="buttons">
        <button
          type="button"
          class="button"
          data-testid={memory.pinned ? "unpin" : "pin"}
          aria-describedby="pin-hint"
          onclick={() => act((id) => api.pinMemory(id, !memory.pinned))}
        >
          {#if memory.pinned}<PinOff size={13} />Unpin{:else}<Pin size={13} />Pin{/if}
        </button>
        <span id="pin-hint" class="note">Pinned memories are given to every chat.</span>
      </div>
    {/if}
    <ErrorNotice error={acting.error} />
    <p class="note">
      A deleted memory can be restored and is never learned again; an erased one is gone from every
      file, and that cannot be undone.
    </p>
  {/if}
</div>

<style>
  .statement {
    display: grid;
    gap: var(--space-3);
  }

  .text {
    font-size: var(--size-large);
    font-weight: 500;
    letter-spacing: -0.01em;
    line-height: 1.4;
  }

  [role="status"] {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
  }

  .buttons {
    gap: 0.375rem;
  }

  .button {
    padding-inline: 0.625rem;
  }
</style>

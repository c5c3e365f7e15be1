<!-- A memory's text and state, with what the user can do to keep it right. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import { onDestroy, onMount } from "svelte";
  import type { Memory } from "../bindings";
  import ActionButton from "./ActionButton.svelte";
  import { act, actionsFor, expire } from "./actions";
  import Correction from "./Correction.svelte";
  import { drafts } from "./drafts";
  import ExpireButton from "./ExpireButton.svelte";
  import { correctMemory, panel } from "./panel.svelte";
  import StateBadge from "./StateBadge.svelte";
  import { explainState, isBelieved, isPinned, LAPSED, SET_ASIDE } from "./states";

  interface Props {
    memory: Memory;
    expired: boolean;
    lapsed: boolean;
    /** The user chose another memory in its place. */
    setAside: boolean;
    run: (work: () => Promise<void>) => void;
  }

  let { memory, expired, lapsed, setAside, run }: Props = $props();
  const actions = $derived(actionsFor([memory]).filter(({ decision }) => decision !== "delete"));
  let statement: HTMLElement;

  const explanation = $derived.by(() => {
    if (setAside && memory.state === "superseded") return SET_ASIDE;
    return lapsed && !expired ? LAPSED : explainState(memory, expired);
  });

  onMount(() => {
    if (drafts.has(memory.id) && memory.state !== "deleted") panel.correcting = memory.id;
  });

  onDestroy(() => {
    if (panel.correcting === memory.id) panel.correcting = null;
  });

  function endCorrection() {
    panel.correcting = null;
    statement?.focus();
  }
</script>

<div class="statement" tabindex="-1" bind:this={statement}>
  {#if panel.correcting === memory.id}
    <Correction {memory} ondone={endCorrection} />
  {:else}
    <p class="words claim" data-testid="detail-text">{memory.memory}</p>
    <p class="note" role="status" data-testid="detail-state">
      <StateBadge state={memory.state} {expired} {lapsed} />
      {explanation}
      {#if isPinned(memory) && !expired}Every chat is given it.{/if}
    </p>
    <div class="buttons">
      {#each actions as action (action.key)}
        <ActionButton
          name={action.name}
          icon={action.icon}
          key={action.key}
          hint={action.decision === "pin" ? "Give it to every chat" : undefined}
          data-testid={action.decision}
          onclick={() => run(() => act(action, [memory]))}
        />
      {/each}
      {#if memory.state !== "deleted"}
        <ActionButton
          name="Correct"
          icon={Pencil}
          key="E"
          data-testid="correct"
          onclick={() => correctMemory(memory.id)}
        />
      {/if}
      {#if isBelieved(memory.state)}
        <ExpireButton testid="expire" onchoose={(date) => run(() => expire([memory], date))} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .statement {
    display: grid;
    gap: var(--space-3);
  }

  [role="status"] {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
  }

  .buttons {
    gap: var(--space-1);
  }
</style>

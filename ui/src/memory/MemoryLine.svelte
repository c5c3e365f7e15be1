<!-- One memory as a line that opens its source, and can be confirmed, corrected or deleted where it stands. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Pencil from "@lucide/svelte/icons/pencil";
  import type { Listed } from "../bindings";
  import { formatStated } from "../calendar/format";
  import IconButton from "../controls/IconButton.svelte";
  import { isBareKey } from "../controls/keys";
  import { keyName } from "../controls/shortcut";
  import { navigation } from "../state/navigation.svelte";
  import { Task } from "../state/task.svelte";
  import { toast } from "../state/toast.svelte";
  import { act, actionsFor, type Action } from "./actions";
  import Correction from "./Correction.svelte";
  import StateBadge from "./StateBadge.svelte";
  import { isBelieved } from "./states";

  interface Props {
    row: Listed;
    testid: string;
    /** With the day from which it is true, or on which it happened. */
    dated?: boolean;
  }

  let { row, testid, dated = false }: Props = $props();
  const { memory, expired, lapsed } = $derived(row);
  const actions = $derived(actionsFor([memory]));
  const isCurrent = $derived(isBelieved(memory.state) && !expired && !lapsed);
  const acting = new Task();
  let correcting = $state(false);
  let line = $state<HTMLElement>();

  function run(action: Action) {
    // A button that was clicked goes with the change of state.
    line?.focus();
    void acting.run(() => toast.attempt(() => act(action, [memory])));
  }

  function correct() {
    line?.focus();
    correcting = true;
  }

  function onkeydown(event: KeyboardEvent) {
    if (!isBareKey(event) || event.repeat) return;
    const action = actions.find(({ key }) => key === keyName(event));
    if (action) run(action);
    else if (keyName(event) === "E" && memory.state !== "deleted") correct();
    else return;
    event.preventDefault();
  }
</script>

{#if correcting}
  <li class="correcting" data-correcting>
    <Correction {memory} ondone={() => (correcting = false)} />
  </li>
{:else}
  <li class={{ open: navigation.memoryId === memory.id }}>
    <button
      type="button"
      class="line"
      data-line={memory.id}
      data-testid={testid}
      aria-current={navigation.memoryId === memory.id}
      aria-keyshortcuts={["E", ...actions.map(({ key }) => key)].join(" ")}
      bind:this={line}
      onclick={() => (navigation.memoryId = memory.id)}
      {onkeydown}
    >
      <span class={["words", { quiet: !isCurrent }]}>{memory.memory}</span>
      {#if !isCurrent}
        <StateBadge state={memory.state} {expired} {lapsed} />
      {:else if memory.conflicts_with.length > 0}
        <span class="note doubt">May conflict</span>
      {:else if memory.state === "confirmed"}
        <span class="done" role="img" aria-label="Confirmed" title="Confirmed">
          <Check size={13} />
        </span>
      {/if}
      {#if dated && memory.valid_from}
        <time class="note" datetime={memory.valid_from}>{formatStated(memory.valid_from)}</time>
      {/if}
    </button>
    <!-- For the pointer. The keyboard has a key for each, and the panel that the line opens. -->
    <div class="tools">
      {#if memory.state !== "deleted"}
        <IconButton
          label="Correct"
          title="Correct (E)"
          icon={Pencil}
          tabindex={-1}
          onclick={correct}
        />
      {/if}
      {#each actions.filter(({ key }) => key !== "P") as action (action.key)}
        <IconButton
          label={action.name}
          title="{action.name} ({action.key})"
          icon={action.icon}
          tabindex={-1}
          data-testid="line-{action.decision}"
          onclick={() => run(action)}
        />
      {/each}
    </div>
  </li>
{/if}

<style>
  li {
    position: relative;
    margin-inline: calc(-1 * var(--space-2));
    border-radius: var(--radius);
  }

  .correcting {
    padding: var(--space-2);
  }

  li:hover,
  .open {
    background: var(--ground-quiet);
  }

  .open {
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }

  .line {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    width: 100%;
    padding: var(--space-1) var(--space-2);
    border-radius: inherit;
    outline-offset: -2px;
  }

  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  .doubt {
    flex: none;
    color: var(--caution);
  }

  .done {
    position: relative;
    top: 2px;
    display: flex;
  }

  time {
    flex: none;
    margin-left: auto;
  }

  .tools {
    position: absolute;
    top: 0;
    right: 0;
    display: none;
    border-radius: inherit;
    background: var(--ground-quiet);
  }

  li:hover .tools {
    display: flex;
  }

  .tools :global(.button) {
    min-height: 1.8125rem;
  }
</style>

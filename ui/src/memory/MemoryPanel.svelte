<!-- Everything about one memory: what it says, where it came from, and how it changed. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { borrowFocus } from "../controls/focus";
  import IconButton from "../controls/IconButton.svelte";
  import { dismisses, isBareKey, isDialogOpen } from "../controls/keys";
  import { keyName } from "../controls/shortcut";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { Task } from "../state/task.svelte";
  import { act, actionsFor, bringBack, undoUpdate } from "./actions";
  import Forgetting from "./Forgetting.svelte";
  import History from "./History.svelte";
  import MemoryFacts from "./MemoryFacts.svelte";
  import MemoryLinks from "./MemoryLinks.svelte";
  import MemoryStatement from "./MemoryStatement.svelte";
  import { correctMemory } from "./panel.svelte";
  import Passages from "./Passages.svelte";
  import Repairs from "./Repairs.svelte";
  import Uses from "./Uses.svelte";

  let { id }: { id: string } = $props();
  const detail = live(() => api.memoryDetail(id));
  const acting = new Task();
  let aside: HTMLElement;
  let scroller: HTMLElement;
  let repairs = $state<ReturnType<typeof Repairs>>();

  const close = () => (navigation.memoryId = null);

  function run(work: () => Promise<void>) {
    // The pressed button goes away with the change of state; focus must not go with it.
    scroller.focus();
    void acting.run(async () => {
      await work();
      await detail.refresh();
    });
  }

  function onkeydown(event: KeyboardEvent) {
    if (dismisses(event) && !event.defaultPrevented && !isDialogOpen()) {
      event.preventDefault();
      close();
    }
    const memory = detail.value?.memory;
    if (!memory || !isBareKey(event) || event.repeat || !aside.contains(document.activeElement))
      return;
    const action = actionsFor([memory]).find(({ key }) => key === keyName(event));
    if (action) run(() => act(action, [memory]));
    else if (keyName(event) === "E" && memory.state !== "deleted") correctMemory(id);
    else if (!repairs?.press(keyName(event))) return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<aside data-testid="memory-detail" aria-label="Memory" tabindex="-1" bind:this={aside}>
  <header>
    <h2>Memory</h2>
    <IconButton
      label="Close"
      icon={X}
      size={16}
      data-testid="detail-close"
      title="Close (Esc)"
      onclick={close}
    />
  </header>
  <!-- It has the focus, so that Page Down scrolls it. -->
  <div class="scroller" tabindex="-1" bind:this={scroller} {@attach borrowFocus}>
    <div class="body">
      {#if detail.value}
        {const { memory, replaced, replaced_by, conflicts, history, uses, use_count } = $derived(
          detail.value,
        )}
        <MemoryStatement
          {memory}
          expired={detail.value.expired}
          lapsed={detail.value.lapsed}
          setAside={detail.value.set_aside}
          {run}
        />
        <ErrorNotice error={acting.error} />
        <MemoryLinks
          title="Replaced by"
          testid="replaced-by"
          memories={replaced_by ? [replaced_by] : []}
        />
        <MemoryLinks title="May conflict with" testid="conflicting" memories={conflicts} />
        <Passages detail={detail.value} />
        <MemoryLinks
          title="What it replaced"
          testid="replaced"
          memories={replaced}
          onrestore={(old) =>
            run(() => bringBack([old], memory.state === "deleted" ? "restore" : "both_true"))}
        />
        <Repairs detail={detail.value} bind:this={repairs} />
        <History
          events={history}
          undoable={detail.value.undoable_update}
          onundo={() => run(() => undoUpdate(memory))}
        />
        <MemoryFacts detail={detail.value} />
        <Uses {uses} count={use_count} />
      {:else if detail.error}
        <ErrorNotice error={detail.error} onretry={() => detail.refresh()} />
      {:else}
        <Working>Loading…</Working>
      {/if}
    </div>
    {#if detail.value}<Forgetting memory={detail.value.memory} {run} />{/if}
  </div>
</aside>

<style>
  aside {
    position: relative;
    display: flex;
    flex-direction: column;
    grid-area: panel;
    min-height: 0;
    /* Lies over the sidebar's own line when the two are neighbours. */
    box-shadow: -1px 0 var(--line);
  }

  header {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    height: var(--bar);
    padding: 0 var(--space-3) 0 var(--space-5);
    border-bottom: 1px solid var(--line);
  }

  .scroller {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow-y: auto;
    /* What takes the focus must not lie under the footer. */
    scroll-padding-bottom: 7rem;
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);
    padding: var(--space-5);
  }
</style>

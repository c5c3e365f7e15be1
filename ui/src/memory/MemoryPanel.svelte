<!-- Everything about one memory: what it says, where it came from, and how it changed. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { borrowFocus } from "../controls/focus";
  import { dismisses } from "../controls/keys";
  import Working from "../controls/Working.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { live } from "../state/changes.svelte";
  import History from "./History.svelte";
  import MemoryFacts from "./MemoryFacts.svelte";
  import MemoryLinks from "./MemoryLinks.svelte";
  import MemoryStatement from "./MemoryStatement.svelte";
  import Passages from "./Passages.svelte";

  let { id }: { id: string } = $props();
  const detail = live(() => api.memoryDetail(id));

  const close = () => (navigation.memoryId = null);

  function onkeydown(event: KeyboardEvent) {
    const taken = event.defaultPrevented || document.querySelector("dialog[open]") !== null;
    if (dismisses(event) && !taken) close();
  }
</script>

<svelte:window {onkeydown} />

<aside data-testid="memory-detail" aria-label="Memory" tabindex="-1" {@attach borrowFocus}>
  <header>
    <h2>Memory</h2>
    <button
      type="button"
      class="button plain icon"
      data-testid="detail-close"
      aria-label="Close"
      title="Close (Esc)"
      onclick={close}
    >
      <X size={16} />
    </button>
  </header>
  <div class="body">
    {#if detail.value}
      {const { memory, passages, history } = $derived(detail.value)}
      <MemoryStatement {memory} />
      <MemoryLinks title="Replaced by" ids={memory.superseded_by ? [memory.superseded_by] : []} />
      <MemoryLinks title="Conflicts with" ids={memory.conflicts_with} />
      <Passages {passages} sources={memory.sources} />
      <MemoryFacts {memory} />
      <History events={history} />
    {:else if detail.error}
      <ErrorNotice error={detail.error} onretry={() => detail.refresh()} />
    {:else}
      <Working>Loading…</Working>
    {/if}
  </div>
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: panel;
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

  .body {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);
    padding: var(--space-5);
    overflow-y: auto;
  }
</style>

<!-- One memory in the list, above the words that it came from. -->
<script lang="ts">
  import Pin from "@lucide/svelte/icons/pin";
  import type { Memory } from "../bindings";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isPinned } from "../memory/states";
  import { navigation } from "../shell/navigation.svelte";
  import { formatDay } from "../text/dates";

  let { memory }: { memory: Memory } = $props();
  const source = $derived(memory.sources[0]);
</script>

<button
  type="button"
  data-testid="memory-row"
  aria-current={navigation.memoryId === memory.id}
  onclick={() => (navigation.memoryId = memory.id)}
>
  <!-- WebKit's driver reads no text straight from an element that clips, hence the inner one. -->
  <span class="words text"><span data-testid="memory-text">{memory.memory}</span></span>
  <span class="state">
    {#if isPinned(memory)}
      <span
        class="pin"
        role="img"
        aria-label="Pinned"
        title="Pinned: given to every chat"
        data-testid="pinned"
      >
        <Pin size={13} />
      </span>
    {/if}
    <StateBadge state={memory.state} />
  </span>
  <span class="note one-line" dir="auto">
    {#if source}<q data-testid="memory-quote">{source.quote}</q>{:else}Added as written{/if}
  </span>
  <time class="note" datetime={memory.created_at}>{formatDay(memory.created_at)}</time>
</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 2px var(--space-4);
    width: 100%;
    padding: 0.625rem var(--space-3);
    border-radius: var(--radius);
    outline-offset: -2px;
  }

  button:hover,
  [aria-current="true"] {
    background: var(--ground-quiet);
  }

  [aria-current="true"] {
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }

  .text {
    display: -webkit-box;
    overflow: hidden;
    font-weight: 500;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  .state,
  time {
    justify-self: end;
  }

  .pin {
    display: inline-flex;
    color: var(--accent);
    vertical-align: middle;
  }
</style>

<!-- One request of a client: what it did, to which memories, and the way to undo it. -->
<script lang="ts">
  import * as api from "../api";
  import type { Visit } from "../bindings";
  import { formatMoment } from "../calendar/format";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { live } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { Task } from "../state/task.svelte";
  import { undoably } from "../state/undoably";
  import { formatCount } from "../text/amounts";
  import { describeVisit } from "./describe";

  const MORE = 50;

  let { visit }: { visit: Visit } = $props();
  const undoing = new Task();
  let wanted = 0;
  const more = live(async () => (wanted > 0 ? api.visited(visit.id, wanted) : null));
  const memories = $derived(more.value ?? visit.memories);

  function showMore() {
    wanted = memories.length + MORE;
    void more.restart();
  }

  function undo() {
    let count = 0;
    const done = () => `Put back ${formatCount(count, "memory")} that a program had changed`;
    async function putBack() {
      const [memories, token] = await api.undoVisit(visit.id);
      count = memories;
      return token;
    }
    void undoing.run(() => undoably(done, putBack));
  }
</script>

<li data-testid="visit">
  <div class="buttons">
    <strong>{describeVisit({ ...visit, count: visit.count + visit.elsewhere })}</strong>
    <time class="note" datetime={visit.at}>{formatMoment(visit.at)}</time>
    {#if visit.can_undo}
      <button
        type="button"
        class="button"
        data-testid="undo-visit"
        onclick={(event) => event.detail < 2 && undo()}
      >
        Undo
      </button>
    {/if}
  </div>
  {#each memories as { id, memory, state } (id)}
    <button
      type="button"
      class="memory"
      data-testid="visited"
      onclick={() => (navigation.memoryId = id)}
    >
      <span class="one-line">{memory}</span>
      {#if !isBelieved(state)}<StateBadge {state} />{/if}
    </button>
  {/each}
  {#if visit.count > memories.length}
    <button type="button" class="memory note" onclick={showMore}>
      {(visit.count - memories.length).toLocaleString()} more…
    </button>
  {/if}
  {#if visit.elsewhere > 0}
    <p class="note">{formatCount(visit.elsewhere, "memory")} of another profile, shown there</p>
  {/if}
  <ErrorNotice error={undoing.error} />
  <ErrorNotice error={more.error} onretry={() => more.refresh()} />
</li>

<style>
  li {
    padding-block: var(--space-2);
  }

  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  strong {
    font-weight: 500;
  }

  .button {
    min-height: 1.5rem;
    margin-left: auto;
  }

  .memory {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 100%;
    min-height: 1.5rem;
    color: var(--text-quiet);
  }

  .memory:hover {
    color: var(--text);
  }
</style>

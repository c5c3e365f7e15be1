<!-- What is remembered of one entity, the last mentioned first. -->
<script lang="ts">
  import { formatRecent } from "../calendar/format";
  import { roving } from "../controls/roving";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { follow } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { memoriesOf } from "./memories";
  import PagesEnd from "./PagesEnd.svelte";

  let { id }: { id: string } = $props();
  const memories = memoriesOf(() => ({ entity: id }));
  follow(memories.query);
</script>

<section>
  <h3>Memories</h3>
  <ul aria-label="Memories" {@attach roving}>
    {#each memories.rows as { memory, mentioned_at } (memory.id)}
      {const believed = $derived(isBelieved(memory.state))}
      <li>
        <button
          type="button"
          data-testid="entity-memory"
          aria-current={navigation.memoryId === memory.id}
          onclick={() => (navigation.memoryId = memory.id)}
        >
          <span class={["words", { quiet: !believed }]}>{memory.memory}</span>
          {#if !believed}<StateBadge state={memory.state} />{/if}
          <time class="note" datetime={mentioned_at} title="Last mentioned">
            {formatRecent(mentioned_at)}
          </time>
        </button>
      </li>
    {/each}
  </ul>
  <PagesEnd pages={memories} brief><p class="quiet">No memory holds this name.</p></PagesEnd>
</section>

<style>
  ul {
    margin: var(--space-1) calc(-1 * var(--space-3)) 0;
  }

  button {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-3);
    width: 100%;
    padding: var(--space-2) var(--space-3);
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

  .words {
    display: -webkit-box;
    flex: 1 1 16rem;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>

<!-- A small graph of the names that share a memory with an entity. Each leads to its own page. -->
<script lang="ts">
  import type { EntitySummary, Neighbour } from "../bindings";
  import { navigation } from "../state/navigation.svelte";
  import { formatCount } from "../text/amounts";
  import { arrange, curveTo } from "./graph";
  import KindIcon from "./KindIcon.svelte";
  import { describeEntity, labelOf } from "./kinds";

  const FEW = 10;

  let { entity, neighbours }: { entity: EntitySummary; neighbours: Neighbour[] } = $props();
  let all = $state(false);
  const { nodes, rows } = $derived(arrange(all ? neighbours : neighbours.slice(0, FEW)));
</script>

<section>
  <div class="title">
    <h3>Mentioned with</h3>
    {#if neighbours.length > FEW}
      <button
        type="button"
        class="note text-button"
        aria-expanded={all}
        onclick={() => (all = !all)}
      >
        {all ? "Show fewer" : `Show ${neighbours.length - FEW} more`}
      </button>
    {/if}
  </div>
  {#if nodes.length === 0}
    <p class="quiet">No memory in use names {entity.name} together with anyone or anything else.</p>
  {:else}
    <div class="frame">
      <div class="graph" style:--rows={rows}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {#each nodes as node (node.entity.id)}
            <path d={curveTo(node)} stroke-width={1.25 + 2.25 * node.weight} />
          {/each}
        </svg>
        <span class="centre one-line" dir="auto" aria-hidden="true">{entity.name}</span>
        <ul aria-label="Mentioned with {entity.name}">
          {#each nodes as { entity: other, shared, side, x, y } (other.id)}
            {const inCommon = $derived(`${formatCount(shared, "memory")} in common`)}
            <li class={side} style:--x="{x}%" style:top="{y}%">
              <button
                type="button"
                data-testid="neighbour"
                title="{other.name} · {describeEntity(other)} · {inCommon}"
                onclick={() => navigation.openEntity(other.id)}
              >
                <KindIcon kind={other.kind} size={11} />
                <span class="one-line" dir="auto">{labelOf(other)}</span>
                {#if shared > 1}<span class="note" aria-hidden="true">{shared}</span>{/if}
                <span class="spoken-only">{inCommon}</span>
              </button>
            </li>
          {/each}
        </ul>
      </div>
    </div>
  {/if}
</section>

<style>
  .title {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }

  p {
    font-size: var(--size-control);
    overflow-wrap: anywhere;
  }

  .frame {
    margin-top: var(--space-3);
    padding: var(--space-4) var(--space-3);
    border-radius: var(--radius-large);
    background: var(--ground-quiet);
  }

  .graph {
    position: relative;
    height: calc(var(--rows) * 2.5rem);
    font-size: var(--size-control);
  }

  svg {
    display: block;
    width: 100%;
    height: 100%;
    overflow: visible;
  }

  path {
    fill: none;
    stroke: var(--line-strong);
    vector-effect: non-scaling-stroke;
  }

  .centre {
    position: absolute;
    top: 50%;
    left: 50%;
    max-width: 26%;
    padding: 0.375rem var(--space-3);
    border-radius: 1rem;
    background: var(--accent);
    color: var(--on-solid);
    font-weight: 600;
    transform: translate(-50%, -50%);
  }

  li {
    position: absolute;
    display: flex;
    transform: translateY(-50%);
  }

  .right {
    right: 0;
    left: var(--x);
  }

  .left {
    justify-content: flex-end;
    width: var(--x);
  }

  li button {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    min-width: 0;
    padding: 3px var(--space-3) 3px 3px;
    border: 1px solid var(--line-strong);
    border-radius: 1rem;
    background: var(--ground);
  }

  li button:hover {
    border-color: var(--accent);
  }

  /* The names need the room that their icons took. */
  @container screen (max-width: 30rem) {
    li button {
      padding: var(--space-1) var(--space-2);
    }

    li button > :global(:first-child) {
      display: none;
    }
  }
</style>

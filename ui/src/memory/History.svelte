<!-- Every change to a memory, oldest first: what changed, who changed it, and when. -->
<script lang="ts">
  import type { Action, Actor, Event } from "../bindings";
  import Section from "../controls/Section.svelte";
  import { formatMoment } from "../text/dates";
  import { difference } from "./difference";

  const ACTIONS: Record<Action, string> = {
    added: "Added",
    sourced: "Given another source",
    corrected: "Corrected",
    confirmed: "Confirmed",
    held: "Held",
    superseded: "Replaced",
    deleted: "Deleted",
    restored: "Restored",
    pinned: "Pinned",
    unpinned: "Unpinned",
  };
  const ACTORS: Record<Actor, string> = { user: "you", extractor: "Rosemary", import: "an import" };

  let { events }: { events: Event[] } = $props();
</script>

<Section title="History">
  <ol>
    {#each events as { action, actor, at, before, after }, index (index)}
      <li data-testid="history-entry">
        <p class="what">
          <span>{ACTIONS[action]} by {ACTORS[actor]}</span>
          <time class="note" datetime={at}>{formatMoment(at)}</time>
        </p>
        {#if before?.memory !== after.memory}
          <p class="words quiet">
            {#each difference(before?.memory ?? after.memory, after.memory) as { kind, text }, place (place)}
              {#if kind === "removed"}<del>{text}</del>{:else if kind === "added"}<ins>
                  {text}
                </ins>{:else}{text}{/if}
            {/each}
          </p>
        {/if}
      </li>
    {/each}
  </ol>
</Section>

<style>
  li {
    position: relative;
    margin-left: 3px;
    padding: 0 0 var(--space-3) var(--space-4);
    font-size: var(--size-control);
  }

  li::before,
  li:not(:last-child)::after {
    position: absolute;
    background: var(--line-strong);
    content: "";
  }

  li::before {
    top: 6px;
    left: -3px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
  }

  li:not(:last-child)::after {
    top: 17px;
    bottom: -2px;
    left: 0;
    width: 1px;
  }

  .what {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    column-gap: var(--space-2);
  }

  del,
  ins {
    padding: 0 2px;
    border-radius: 3px;
  }

  del {
    background: var(--danger-soft);
    color: var(--danger);
  }

  ins {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>

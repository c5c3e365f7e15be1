<!-- A memory that matches a request to forget. Only the user's press deletes it. -->
<script lang="ts">
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { Memory } from "../bindings";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import StateBadge from "../memory/StateBadge.svelte";
  import { isBelieved } from "../memory/states";
  import { navigation } from "../state/navigation.svelte";
  import { Offer } from "./offer.svelte";

  let { memory }: { memory: Memory } = $props();
  const offer = new Offer(() => memory);
  const textId = $props.id();
</script>

<li data-testid="offered">
  <div>
    <button
      type="button"
      id={textId}
      class={["words", { deleted: offer.deleted }]}
      data-testid="offered-text"
      onclick={() => (navigation.memoryId = memory.id)}
    >
      {offer.memory.memory}
    </button>
    {#if !offer.deleted && !isBelieved(offer.memory.state)}
      <StateBadge state={offer.memory.state} />
    {/if}
    <button
      type="button"
      class="button"
      data-testid={offer.deleted ? "offered-undo" : "offered-delete"}
      aria-describedby={textId}
      onclick={() => offer.toggle()}
    >
      {#if offer.deleted}<Undo size={14} />Undo{:else}Delete{/if}
    </button>
    <!-- The badge takes the place of Delete, so that a double click does not land on Undo. -->
    {#if offer.deleted}<StateBadge state="deleted" />{/if}
  </div>
  <ErrorNotice error={offer.acting.error} />
</li>

<style>
  li {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  div {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  .words {
    flex: 1;
  }

  .words:hover {
    color: var(--accent);
  }

  .deleted {
    color: var(--text-quiet);
    text-decoration: line-through;
  }
</style>

<!-- Says why the list is empty, and so explains each state to someone new. -->
<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Replace from "@lucide/svelte/icons/replace";
  import SearchX from "@lucide/svelte/icons/search-x";
  import Sprout from "@lucide/svelte/icons/sprout";
  import Trash from "@lucide/svelte/icons/trash";
  import { openConversation } from "../chat/open";
  import EmptyState from "../controls/EmptyState.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { filters } from "./filters.svelte";

  let { bare }: { bare: boolean } = $props();
</script>

{#if bare}
  <div>
    <EmptyState icon={Sprout} title="No memories yet">
      Rosemary learns as you chat, and from the conversations that you bring in.
    </EmptyState>
    <div class="buttons">
      <button type="button" class="button primary" onclick={() => openConversation(null)}>
        Start a chat
      </button>
      <button type="button" class="button" onclick={() => navigation.go("import")}>Import…</button>
    </div>
  </div>
{:else if filters.narrowed}
  <EmptyState icon={SearchX} title="Nothing matches">
    Try other words, look under another tab, or <button
      type="button"
      class="done"
      data-testid="clear-filters"
      onclick={() => filters.clear()}
    >
      clear the search and filters
    </button>.
  </EmptyState>
{:else if filters.tab === "believed"}
  <EmptyState icon={Sprout} title="Nothing is believed">
    What Rosemary has learned so far is held, replaced, expired or deleted.
  </EmptyState>
{:else if filters.tab === "held"}
  <EmptyState icon={Hand} title="Nothing is held">
    Sensitive or doubtful memories wait here, unused, until you confirm them.
  </EmptyState>
{:else if filters.tab === "superseded"}
  <EmptyState icon={Replace} title="Nothing has been replaced">
    When a fact changes, such as where you live, the earlier one is kept here.
  </EmptyState>
{:else if filters.tab === "expired"}
  <EmptyState icon={Hourglass} title="Nothing has expired">
    A memory that is past its last day waits here, unused, in case you want to give it longer.
  </EmptyState>
{:else}
  <EmptyState icon={Trash} title="Nothing is deleted">
    Memories that you delete stay here, unused, in case you want to restore them.
  </EmptyState>
{/if}

<style>
  .buttons {
    justify-content: center;
    margin-top: calc(-1 * var(--space-4));
  }

  .done {
    text-decoration: underline;
  }
</style>

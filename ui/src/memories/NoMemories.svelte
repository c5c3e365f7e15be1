<!-- Says why the list is empty, and so explains each state to someone new. -->
<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import Replace from "@lucide/svelte/icons/replace";
  import SearchX from "@lucide/svelte/icons/search-x";
  import Sprout from "@lucide/svelte/icons/sprout";
  import Trash from "@lucide/svelte/icons/trash";
  import EmptyState from "../controls/EmptyState.svelte";
  import { filters } from "./filters.svelte";

  /** Another tab has some. */
  let { elsewhere }: { elsewhere: boolean } = $props();
</script>

{#if filters.narrowing.words !== "" || filters.count > 0}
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
  <EmptyState icon={Sprout} title={elsewhere ? "Nothing is believed" : "No memories yet"}>
    Tell Rosemary something in Chat, add a memory by hand, or bring your conversations in under
    Import.
  </EmptyState>
{:else if filters.tab === "held"}
  <EmptyState icon={Hand} title="Nothing is held">
    Sensitive or doubtful memories wait here, unused, until you confirm them.
  </EmptyState>
{:else if filters.tab === "superseded"}
  <EmptyState icon={Replace} title="Nothing has been replaced">
    When a fact changes, such as where you live, the earlier one is kept here.
  </EmptyState>
{:else}
  <EmptyState icon={Trash} title="Nothing is deleted">
    Memories that you delete stay here, unused, in case you want to restore them.
  </EmptyState>
{/if}

<style>
  button {
    text-decoration: underline;
  }
</style>

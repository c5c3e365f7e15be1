<!-- The search box, which shows when an answer is still on its way. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Working from "../controls/Working.svelte";

  let { value = $bindable(), searching }: { value: string; searching: boolean } = $props();
</script>

<div class="search" role="search">
  <div class="sign">
    {#if searching}
      <Working><span class="spoken-only">Searching…</span></Working>
    {:else}
      <Search size={14} />
    {/if}
  </div>
  <input
    class="field"
    type="search"
    autocomplete="off"
    data-testid="memory-search"
    aria-label="Search memories"
    placeholder="Search memories"
    bind:value
  />
</div>

<style>
  .search {
    position: relative;
    display: flex;
    flex: 1 1 12rem;
    align-items: center;
  }

  .sign {
    position: absolute;
    left: 0.625rem;
    display: flex;
    color: var(--text-quiet);
    pointer-events: none;
  }

  input {
    padding-left: var(--space-6);
  }

  input::-webkit-search-decoration {
    display: none;
  }
</style>

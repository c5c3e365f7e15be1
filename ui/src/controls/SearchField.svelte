<!-- The search box, which shows when an answer is still on its way. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Working from "./Working.svelte";

  interface Props {
    value: string;
    label: string;
    testid: string;
    searching?: boolean;
    onkeydown?: (event: KeyboardEvent) => void;
  }

  let { value = $bindable(), label, testid, searching = false, onkeydown }: Props = $props();
  let input: HTMLInputElement;

  export function focus() {
    input.focus();
    input.select();
  }
</script>

<div class="search" role="search" aria-label={label}>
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
    data-testid={testid}
    aria-label={label}
    placeholder={label}
    bind:value
    bind:this={input}
    {onkeydown}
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

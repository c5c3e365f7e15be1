<!-- What one client read and wrote, newest first, a page at a time. -->
<script lang="ts">
  import * as api from "../api";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import VisitRow from "./VisitRow.svelte";

  const PAGE = 10;

  let { name }: { name: string } = $props();
  /** The last visit of each page before this one. */
  let turned = $state.raw<string[]>([]);
  // One more than is shown tells whether another page follows.
  const query = live(() => api.visits(name, turned.at(-1) ?? null, PAGE + 1));
  const visits = $derived(query.value?.slice(0, PAGE) ?? []);
  const last = $derived(query.value?.[PAGE] && visits.at(-1));

  function turn(to: string[]) {
    turned = to;
    void query.restart();
  }
</script>

<ErrorNotice error={query.error} onretry={() => query.refresh()} />
{#if query.loading}
  <Working>Loading…</Working>
{:else if visits.length > 0}
  <ol aria-label="What {name} did">
    {#each visits as visit (visit.id)}<VisitRow {visit} />{/each}
  </ol>
  <p class="note">Memories are shown as they read now. What it searched for is not kept.</p>
{:else if !query.error}
  <p class="quiet">It has not read or written anything yet.</p>
{/if}
{#if last || turned.length > 0}
  <div class="buttons">
    <button
      type="button"
      class="button"
      disabled={turned.length === 0}
      onclick={() => turn(turned.slice(0, -1))}
    >
      Newer
    </button>
    <button
      type="button"
      class="button"
      disabled={!last}
      onclick={() => last && turn([...turned, last.id])}
    >
      Older
    </button>
  </div>
{/if}

<style>
  ol {
    margin: 0;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    background: var(--ground-quiet);
    list-style: none;
  }
</style>

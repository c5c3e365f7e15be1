<!-- What follows the rows of a growing list: its error, its wait, or the way to more. -->
<script lang="ts" generics="Row">
  import type { Snippet } from "svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { whenSeen } from "../controls/seen";
  import Working from "../controls/Working.svelte";
  import type { Pages } from "../state/pages.svelte";

  interface Props {
    pages: Pages<Row>;
    /** Grows only on request, so that what follows the list stays in reach. */
    brief?: boolean;
    /** Shown if the list is empty. */
    children: Snippet;
  }

  let { pages, brief = false, children }: Props = $props();

  const more = () => pages.more();
</script>

<ErrorNotice error={pages.query.error} onretry={() => pages.query.reset()} />
{#if pages.query.loading}
  <div><Working>Loading…</Working></div>
{:else if pages.hasMore}
  <button type="button" class="button plain" onclick={more} {@attach !brief && whenSeen(more)}>
    Show more ({pages.left.toLocaleString()} left)
  </button>
{:else if pages.query.value?.total === 0}
  {@render children()}
{/if}

<style>
  div {
    display: flex;
    justify-content: center;
    margin-block: auto;
    padding: var(--space-4);
  }
</style>

<!-- The Journal screen: today's entry, above the earlier ones and what was learned from each. -->
<script lang="ts">
  import Eraser from "@lucide/svelte/icons/eraser";
  import * as api from "../api";
  import { formatMoment } from "../calendar/format";
  import UserTurn from "../chat/UserTurn.svelte";
  import CardScreen from "../controls/CardScreen.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import IconButton from "../controls/IconButton.svelte";
  import { whenSeen } from "../controls/seen";
  import Working from "../controls/Working.svelte";
  import { erasure } from "../erase/erasure.svelte";
  import { follow } from "../state/changes.svelte";
  import { Pages } from "../state/pages.svelte";
  import CaptureKeys from "./CaptureKeys.svelte";
  import EntryEditor from "./EntryEditor.svelte";

  const entries = new Pages(
    async (offset, limit) => ({ rows: await api.journal(offset, limit) }),
    ({ message }) => message.id,
  );
  const list = follow(entries.query);

  const more = () => entries.more();
</script>

<CardScreen title="Journal">
  <div class="today">
    <EntryEditor />
    <CaptureKeys />
  </div>
  <ErrorNotice error={list.error} onretry={() => list.reset()} />
  {#if list.loading}
    <Working>Loading…</Working>
  {:else if entries.rows.length > 0}
    <ol aria-label="Entries">
      {#each entries.rows as turn (turn.message.id)}
        {const { content, created_at, conversation_id } = $derived(turn.message)}
        {const { learned, replaced, queued, error, notice } = $derived(turn)}
        <li data-testid="entry">
          <header>
            <h2 class="note"><time datetime={created_at}>{formatMoment(created_at)}</time></h2>
            <IconButton
              label="Erase the entry of {formatMoment(created_at)}…"
              title="Erase this entry…"
              icon={Eraser}
              data-testid="entry-erase"
              onclick={() => erasure.begin({ kind: "conversation", value: conversation_id })}
            />
          </header>
          <UserTurn text={content} {turn} isEntry />
          {#if learned.length + replaced.length === 0 && !queued && !error && !notice}
            <p class="note">Nothing new to remember</p>
          {/if}
        </li>
      {/each}
    </ol>
  {:else if list.value}
    <p class="quiet" data-testid="no-entries">
      Your entries will be here, each with what Rosemary learned from it.
    </p>
  {/if}
  {#if entries.hasMore}
    <button type="button" class="button plain" onclick={more} {@attach whenSeen(more)}>
      Show earlier entries
    </button>
  {/if}
</CardScreen>

<style>
  .today {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  li {
    padding-block: var(--space-2) var(--space-4);
    border-top: 1px solid var(--line);
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }

  li > p {
    margin-top: var(--space-2);
  }
</style>

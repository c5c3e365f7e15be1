<!-- The conversations and entries that mention an entity, the newest first. -->
<script lang="ts">
  import * as api from "../api";
  import { formatDay } from "../calendar/format";
  import { openConversation } from "../chat/open";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import PagedList from "../controls/PagedList.svelte";
  import { live } from "../state/changes.svelte";

  /** Of what comes before the mention, so that the mention itself is in view. */
  const LEAD = 60;

  let { id }: { id: string } = $props();
  const mentions = live(() => api.entityMentions(id));

  function lead(before: string): string {
    const letters = Array.from(before);
    return letters.length > LEAD ? `…${letters.slice(-LEAD).join("")}` : before;
  }
</script>

<ErrorNotice error={mentions.error} onretry={() => mentions.reset()} />
{#if mentions.value?.length}
  <section>
    <h3>Conversations</h3>
    <PagedList brief items={mentions.value} label="Conversations" key={(it) => it.conversation_id}>
      {#snippet row({ conversation_id, message_id: messageId, said_at, before, quote, after })}
        <button
          type="button"
          data-testid="entity-mention"
          onclick={() => openConversation(conversation_id, { messageId, quote })}
        >
          <span class="words quiet">{lead(before)}<mark>{quote}</mark>{after}</span>
          <time class="note" datetime={said_at}>{formatDay(said_at)}</time>
        </button>
      {/snippet}
    </PagedList>
  </section>
{/if}

<style>
  h3 {
    margin-bottom: var(--space-1);
  }

  button {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    width: calc(100% + 2 * var(--space-2));
    margin-inline: calc(-1 * var(--space-2));
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    outline-offset: -2px;
  }

  button:hover {
    background: var(--ground-quiet);
  }

  .words {
    display: -webkit-box;
    flex: 1;
    overflow: hidden;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  mark {
    background: none;
    color: var(--text);
  }

  time {
    flex: none;
  }
</style>

<!-- The messages that hold some words and, on request, those that mean something like them. -->
<script lang="ts">
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import { untrack } from "svelte";
  import * as api from "../api";
  import type { Passage } from "../bindings";
  import { formatDay } from "../calendar/format";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { roving } from "../controls/roving";
  import Working from "../controls/Working.svelte";
  import { live } from "../state/changes.svelte";
  import { titleOf } from "../text/title";
  import { chat } from "./chat.svelte";
  import { openConversation } from "./open";

  /** No more of what leads up to a match than leaves the match itself in view. */
  const LEAD = /\S*\s?.{0,16}$/su;

  let { words }: { words: string } = $props();
  // By meaning only on request, since that loads a model.
  let widenedFor = $state<string | null>(null);
  const widened = $derived(widenedFor === words);
  const exact = live(() => api.findMessages(words));
  const similar = live(async () => (widened ? api.similarMessages(words) : null));
  const others = $derived(
    similar.value?.filter((one) => !exact.value?.some((it) => it.message_id === one.message_id)),
  );

  $effect(() => {
    if (words) untrack(() => void exact.restart());
  });

  function widen() {
    widenedFor = words;
    void similar.reset();
  }

  /** A snippet is too little to read as Markdown, so its marks would only be noise. */
  const plain = (text: string) => text.replace(/\*{2,}|`+|#{2,}/g, "");

  function lead(before: string): string {
    const end = LEAD.exec(before.slice(-40))?.[0] ?? "";
    return end === before ? end : `…${end}`;
  }
</script>

{#snippet list(passages: Passage[], label: string)}
  <ul aria-label={label} {@attach roving}>
    {#each passages as passage (passage.message_id)}
      {const { conversation_id, message_id, said_at, before, quote, after } = $derived(passage)}
      <li>
        <button
          type="button"
          class="side-link"
          data-testid="found-message"
          aria-current={chat.spot?.messageId === message_id}
          onclick={() => openConversation(conversation_id, { messageId: message_id, quote })}
        >
          <span class="snippet" dir="auto">
            {plain(quote ? lead(before) : before)}<b>{quote}</b>{plain(after)}
          </span>
          <span class="note one-line">{formatDay(said_at)} · {titleOf(passage)}</span>
        </button>
      </li>
    {/each}
  </ul>
{/snippet}

<ErrorNotice error={exact.error} onretry={() => exact.refresh()} />
{#if exact.value?.length}
  {@render list(exact.value, "Messages with these words")}
{:else if exact.value}
  <p class="note" role="status">No message has these words.</p>
{:else if exact.loading}
  <Working>Searching…</Working>
{/if}

{#if !widened}
  <button type="button" class="side-link quiet" data-testid="search-by-meaning" onclick={widen}>
    <Sparkles size={14} />Search by meaning
  </button>
{:else if others}
  <p class="note" role="status">
    {others.length > 0 ? "Similar in meaning" : "Nothing else is similar in meaning."}
  </p>
  {@render list(others, "Similar messages")}
{:else if similar.error}
  <ErrorNotice error={similar.error} onretry={widen} />
{:else}
  <Working>Searching by meaning…</Working>
{/if}

<style>
  li button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0;
    padding-block: 0.375rem;
  }

  .snippet {
    max-height: 3em;
    overflow: hidden;
    overflow-wrap: anywhere;
  }

  b {
    color: var(--accent);
    font-weight: 600;
  }
</style>

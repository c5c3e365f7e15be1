<!-- The replies that were given a memory, each leading to its place in its conversation. -->
<script lang="ts">
  import type { Passage } from "../bindings";
  import { formatDay } from "../calendar/format";
  import { openConversation } from "../chat/open";
  import Section from "../controls/Section.svelte";
  import { titleOf } from "../text/title";
  import LinkCard from "./LinkCard.svelte";

  const BRIEF = 3;

  let { uses, count }: { uses: Passage[]; count: number } = $props();
  let whole = $state(false);
  const shown = $derived(whole ? uses : uses.slice(0, BRIEF));
</script>

<Section title="Where it was used">
  {#each shown as { conversation_id, message_id, title, said_at, after } (message_id)}
    <LinkCard
      testid="detail-use"
      onclick={() => openConversation(conversation_id, { messageId: message_id })}
    >
      <span class="one-line" dir="auto">{titleOf({ title })}</span>
      <time class="note" datetime={said_at}>{formatDay(said_at)}</time>
      <span class="note one-line reply" dir="auto">{after}</span>
    </LinkCard>
  {:else}
    <p class="quiet">No reply in Chat has been given it yet.</p>
  {/each}
  {#if shown.length < uses.length}
    <button type="button" class="button plain" onclick={() => (whole = true)}>Show more</button>
  {:else if count > uses.length}
    <p class="note">These are the latest of {count.toLocaleString()} replies.</p>
  {/if}
</Section>

<style>
  .quiet {
    font-size: var(--size-control);
  }

  .reply {
    grid-column: 1 / -1;
  }
</style>

<!-- The conversations that an erasure only cuts words from, each of which can be ticked to go whole. -->
<script lang="ts">
  import type { RelatedConversation } from "../bindings";
  import Checklist from "../controls/Checklist.svelte";
  import Section from "../controls/Section.svelte";
  import { formatCount } from "../text/amounts";
  import { formatDay } from "../text/dates";
  import { shorten } from "../text/shorten";

  interface Props {
    related: RelatedConversation[];
    ticked: string[];
    disabled: boolean;
    ontick: (ids: string[]) => void;
  }

  let { related, ticked, disabled, ontick }: Props = $props();
  const all = $derived(related.every(({ id }) => ticked.includes(id)));
</script>

<Section title="Related conversations">
  <div>
    <p class="note">Tick one to erase all of it, with what was learned only there.</p>
    {#if related.length > 1}
      <button
        type="button"
        class="note"
        {disabled}
        onclick={() => ontick(all ? [] : related.map(({ id }) => id))}
      >
        {all ? "Tick none" : "Tick all"}
      </button>
    {/if}
  </div>
  <Checklist
    label="Conversations to erase whole"
    testid="erase-related"
    items={related.map(({ id, title, messages, updated_at }) => ({
      id,
      text: shorten(title, 42) || "A conversation",
      note: `${formatCount(messages, "message")} · ${formatDay(updated_at)}`,
    }))}
    {disabled}
    bind:ticked={() => ticked, ontick}
  />
</Section>

<style>
  div {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-3);
    margin-top: calc(-1 * var(--space-1));
  }

  button {
    flex: none;
    color: var(--accent);
    font-weight: 500;
  }
</style>

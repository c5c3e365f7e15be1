<!-- The conversations that an erasure only cuts words from, each of which can be ticked to go whole. -->
<script lang="ts">
  import type { RelatedConversation } from "../bindings";
  import { formatDay } from "../calendar/format";
  import Checklist from "../controls/Checklist.svelte";
  import Section from "../controls/Section.svelte";
  import { formatCount } from "../text/amounts";
  import { shorten } from "../text/shorten";
  import { titleOf } from "../text/title";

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
        class="note text-button"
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
      text: shorten(titleOf({ title }), 42),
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
  }
</style>

<!-- Memories that are tied to the open one, such as its replacement. -->
<script lang="ts">
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { Memory } from "../bindings";
  import Section from "../controls/Section.svelte";
  import { navigation } from "../state/navigation.svelte";
  import LinkCard from "./LinkCard.svelte";
  import StateBadge from "./StateBadge.svelte";

  interface Props {
    title: string;
    testid: string;
    memories: Memory[];
    /** Offered for those that are replaced. */
    onrestore?: (memory: Memory) => void;
  }

  let { title, testid, memories, onrestore }: Props = $props();
</script>

{#if memories.length > 0}
  <Section {title}>
    {#each memories as linked (linked.id)}
      {const { id, memory, state } = $derived(linked)}
      <LinkCard {testid} onclick={() => (navigation.memoryId = id)}>
        <span class="words">{memory}</span>
        <StateBadge {state} />
      </LinkCard>
      {#if onrestore && state === "superseded"}
        <div class="buttons">
          <button
            type="button"
            class="button"
            data-testid="bring-back"
            aria-label="That is still true: {memory}"
            onclick={() => onrestore(linked)}
          >
            <Undo size={14} />That is still true
          </button>
        </div>
      {/if}
    {/each}
  </Section>
{/if}

<!-- A message from the user, with what Rosemary learned from it. -->
<script lang="ts">
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import type { Turn } from "../bindings";
  import Working from "../controls/Working.svelte";
  import Replaced from "../memory/Replaced.svelte";
  import Retold from "../memory/Retold.svelte";
  import { backlog } from "../state/backlog.svelte";
  import { unlearn } from "./learned";
  import MemoryChips from "./MemoryChips.svelte";
  import Quoted from "./Quoted.svelte";

  const FRESH_MS = 10 * 60_000;

  interface Props {
    text: string;
    /** Once the vault has it. */
    turn?: Turn;
    quote?: string;
    /** Given where it has no reply. */
    onretry?: () => void;
    /** In the journal it takes the whole width, since nobody replies. */
    isEntry?: boolean;
  }

  let { text, turn, quote, onretry, isEntry = false }: Props = $props();

  /** A chat's message is read within moments. An older one has its place among the imports. */
  function hasToWait({ message }: Turn): boolean {
    const age = Date.now() - Date.parse(message.created_at);
    return age > FRESH_MS || Boolean(backlog.status.value?.blocked);
  }
</script>

<article aria-label="You" class={{ entry: isEntry }}>
  <p class={["words bubble", { quiet: !text }]} data-testid="message">
    <Quoted text={text || "Erased"} {quote} />
  </p>
  {#if turn}
    <MemoryChips
      label="Learned"
      testid="learned"
      tinted
      memories={turn.learned}
      undoOf={(memory) =>
        turn.newly_learned.includes(memory.id) ? () => unlearn(memory) : undefined}
    />
    <Replaced memories={turn.replaced} />
    <Retold memories={turn.retold} />
    {#if turn.error !== null}
      <p class="note words failure">
        Could not be read for memories: <span data-testid="error">{turn.error}</span>
      </p>
    {:else if turn.queued && hasToWait(turn)}
      <p class="note">Waiting to be read for memories</p>
    {:else if turn.queued}
      <Working>Reading this for memories…</Working>
    {:else if turn.notice !== null}
      <p class="note">{turn.notice}</p>
    {/if}
  {/if}
  {#if onretry}
    <button type="button" class="button plain" data-testid="retry" onclick={onretry}>
      <RotateCw size={14} />Get a reply
    </button>
  {/if}
</article>

<style>
  article {
    --chips-side: flex-end;
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    gap: var(--space-2);
    padding-left: 12%;
  }

  .bubble {
    padding: var(--space-2) 0.875rem;
    border-radius: var(--radius-large);
    background: var(--ground-hover);
  }

  .entry {
    --chips-side: flex-start;
    align-items: flex-start;
    padding: 0;
  }

  .entry .bubble {
    padding: 0;
    background: none;
  }

  .failure {
    color: var(--danger);
    text-align: end;
    white-space: normal;
  }
</style>

<!-- Renders a list a page at a time, as it is scrolled, so that thousands of rows stay smooth. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import { whenSeen } from "./seen";

  interface Props {
    items: Item[];
    label: string;
    row: Snippet<[Item]>;
    /** Needed where rows move, so that focus moves with them. */
    key?: (item: Item) => string;
    /** Starts short and grows only on request, so that what follows the list stays in reach. */
    brief?: boolean;
  }

  const PAGE = 50;
  const BRIEF = 8;

  let { items, label, row, key, brief = false }: Props = $props();
  let morePages = $state(0);
  const shown = $derived((brief ? BRIEF : PAGE) + morePages * PAGE);

  const more = () => (morePages += 1);
</script>

<ul aria-label={label}>
  {#each items.slice(0, shown) as item, index (key?.(item) ?? index)}
    <li>{@render row(item)}</li>
  {/each}
</ul>
{#if items.length > shown}
  <button type="button" class="button plain" onclick={more} {@attach !brief && whenSeen(more)}>
    Show more ({(items.length - shown).toLocaleString()} left)
  </button>
{/if}

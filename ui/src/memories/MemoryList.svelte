<!-- Draws only the rows in sight. The focus stays on the list, so it survives any scroll. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { isBareKey, isDialogOpen, isTyping } from "../controls/keys";
  import { holdsMod, keyName } from "../controls/shortcut";
  import { act, actionsFor, isActionKey } from "../memory/actions";
  import { correctMemory } from "../memory/panel.svelte";
  import { navigation } from "../state/navigation.svelte";
  import type { Cursor } from "./cursor.svelte";
  import MemoryRow from "./MemoryRow.svelte";
  import type { Rows } from "./rows.svelte";
  import { layOut, scrollTopFor } from "./viewport";

  const ROW_HEIGHT = 56;

  let { rows, cursor }: { rows: Rows; cursor: Cursor } = $props();
  const listId = $props.id();
  let list: HTMLElement;
  let height = $state(0);
  let scrollTop = $state(0);

  const frame = $derived({ count: rows.length, rowHeight: ROW_HEIGHT, height, scrollTop });
  const layout = $derived(layOut(frame));
  const drawn = $derived(
    Array.from({ length: layout.end - layout.first }, (_, step) => layout.first + step),
  );
  const page = $derived(Math.max(1, Math.floor(height / ROW_HEIGHT) - 1));

  $effect(() => rows.see(layout.first, layout.end));

  // A panel that closes drops the focus.
  $effect(() => {
    if (navigation.memoryId === null && document.activeElement === document.body) list.focus();
  });

  export function focus() {
    list.focus();
    reveal();
  }

  export function reveal() {
    list.scrollTop = scrollTop = untrack(() => scrollTopFor(frame, cursor.index));
  }

  function open() {
    if (cursor.row) navigation.memoryId = cursor.row.memory.id;
  }

  function go(index: number, extending: boolean) {
    if (extending) void cursor.extend(index);
    else cursor.move(index);
    if (navigation.memoryId === null || extending) list.focus();
    else open();
    reveal();
  }

  function pick(index: number, event: MouseEvent, ticking: boolean) {
    if (event.shiftKey) void cursor.extend(index);
    else if (ticking || holdsMod(event)) cursor.toggle(index);
    else {
      cursor.move(index);
      open();
    }
  }

  /** These work from anywhere on the screen, and from the open memory too. */
  function step(key: string): number | undefined {
    // Once the open memory has left the list, the cursor is on the next one already.
    const gone = navigation.memoryId !== null && rows.indexOf(navigation.memoryId) < 0;
    if (key === "ArrowDown" || key === "J") return cursor.index + (gone ? 0 : 1);
    if (key === "ArrowUp" || key === "K") return cursor.index - 1;
    return undefined;
  }

  function leap(key: string): number | undefined {
    const { index } = cursor;
    return { Home: 0, End: rows.length - 1, PageUp: index - page, PageDown: index + page }[key];
  }

  function command(key: string): (() => unknown) | undefined {
    const { row, index, targets, selection } = cursor;
    const action = actionsFor(targets).find((it) => it.key === key);
    if (action) return () => cursor.run((all) => act(action, all));
    if (key === "X" || key === " ") return () => cursor.toggle(index);
    if (key === "Enter") return open;
    if (key === "E" && row && row.memory.state !== "deleted" && selection.size === 0) {
      return () => correctMemory(row.memory.id);
    }
    return undefined;
  }

  // While capturing, so that ticked rows in sight get a key before the open memory does.
  function onkeydowncapture(event: KeyboardEvent) {
    const inPanel = event.target instanceof Element && event.target.closest("aside") !== null;
    if (!inPanel || cursor.selection.size === 0 || !isBareKey(event)) return;
    const key = keyName(event);
    if (!isActionKey(key) || getComputedStyle(list).visibility === "hidden") return;
    event.preventDefault();
    if (!event.repeat) command(key)?.();
  }

  function onkeydown(event: KeyboardEvent) {
    const key = keyName(event);
    const inMain = event.target instanceof Element && event.target.closest("main") !== null;
    if (holdsMod(event) && key === "A" && inMain) {
      if (isTyping(event.target) || isDialogOpen()) return;
      event.preventDefault();
      void cursor.tickAll();
      return focus();
    }
    if (!isBareKey(event)) return;
    const inList = event.target === list;
    const index = step(key) ?? (inList ? leap(key) : undefined);
    // A key decides only on what is plainly marked: the ticked rows, or the focused list's cursor.
    const aimed = inList || (inMain && cursor.selection.size > 0 && /^[A-Z]$/.test(key));
    const work = aimed && !event.repeat ? command(key) : undefined;
    if (index !== undefined) {
      // The first press only shows where the cursor is.
      const arriving = !inList && navigation.memoryId === null;
      go(arriving ? cursor.index : index, event.shiftKey);
    } else if (work) {
      if (cursor.selection.size === 0) reveal();
      work();
    } else if (key === "Escape" && navigation.memoryId === null && cursor.selection.size > 0) {
      cursor.untick();
    } else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} {onkeydowncapture} />

<div
  class="list"
  role="listbox"
  tabindex="0"
  data-testid="memory-list"
  aria-label="Memories"
  aria-multiselectable="true"
  aria-activedescendant={drawn.includes(cursor.index) && cursor.row
    ? `${listId}-${cursor.index}`
    : undefined}
  bind:this={list}
  bind:clientHeight={height}
  onscroll={() => (scrollTop = list.scrollTop)}
>
  <div class="whole" style:height="{layout.height}px">
    {#each drawn as index (index)}
      {const row = $derived(rows.at(index))}
      <div
        class="slot"
        style:top="{layout.top + (index - layout.first) * ROW_HEIGHT}px"
        style:height="{ROW_HEIGHT}px"
      >
        {#if row}
          <MemoryRow
            {row}
            id="{listId}-{index}"
            position={index + 1}
            count={rows.length}
            similar={index >= rows.exact}
            current={index === cursor.index}
            ticked={cursor.selection.has(row.memory.id)}
            ticking={cursor.selection.size > 0}
            onpick={(event, ticking) => pick(index, event, ticking)}
          />
        {:else}
          <div class="unread"></div>
        {/if}
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    flex: 1;
    min-height: 0;
    box-shadow: 0 -1px var(--line);
    overflow-y: auto;
    outline: none;
    -webkit-user-select: none;
    user-select: none;
  }

  /* The ring goes round the cursor's row, and not the whole list. */
  .list:focus {
    --cursor-ring: var(--accent);
  }

  .whole {
    position: relative;
    overflow: hidden;
  }

  .slot {
    position: absolute;
    inset-inline: var(--space-2);
    contain: strict;
  }

  .unread {
    width: 45%;
    height: 0.625rem;
    margin: var(--space-4) 2.5rem;
    border-radius: var(--radius);
    background: var(--ground-hover);
  }
</style>

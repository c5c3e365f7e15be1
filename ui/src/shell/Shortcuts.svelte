<!-- Carries out the actions' shortcuts, and keeps the native menus in step. It draws nothing. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { isTyping } from "../controls/keys";
  import { holdsMod, isPressed } from "../controls/shortcut";
  import { toast } from "../state/toast.svelte";
  import { ACTIONS, perform } from "./actions";
  import { describeUndo, noteTyping } from "./editing";
  import { enableAvailable, labelUndo, showMenus } from "./menus";

  let hasMenus = $state(false);
  /** Counts what may change the meaning of Undo, beside the stack. */
  let moves = $state(0);
  const undoLabel = $derived.by(() => {
    void moves;
    return describeUndo();
  });

  onMount(() => toast.attempt(() => showMenus().then(() => (hasMenus = true))));

  $effect(() => {
    if (hasMenus) void toast.attempt(enableAvailable);
  });

  $effect(() => {
    if (hasMenus) void toast.attempt(() => labelUndo(undoLabel));
  });

  const moved = () => (moves += 1);

  function oninput(event: Event) {
    noteTyping(event);
    moved();
  }

  // A key comes either here or, where the desktop takes it first, through its menu item.
  function onkeydown(event: KeyboardEvent) {
    const isText = isTyping(event.target) && !holdsMod(event);
    const action = ACTIONS.find(({ shortcut }) => shortcut && isPressed(shortcut, event));
    if (!action || isText || event.defaultPrevented) return;
    event.preventDefault();
    perform(action);
  }

  // The webview's own menu offers to reload and to go back. Only text has a use for it.
  function oncontextmenu(event: MouseEvent) {
    if (!isTyping(event.target) && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window {onkeydown} {oncontextmenu} {oninput} onfocusin={moved} onfocusout={moved} />

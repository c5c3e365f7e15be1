<!-- A modal dialog. The native element traps focus and makes the rest of the window inert. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { borrowFocus } from "./focus";

  interface Props {
    title: string;
    /** While work runs, Escape does not close the dialog: its outcome would go unseen. */
    busy: boolean;
    onclose: () => void;
    children: Snippet;
    footer: Snippet;
  }

  let { title, busy, onclose, children, footer }: Props = $props();
  const titleId = $props.id();

  function show(dialog: HTMLDialogElement) {
    const returnFocus = borrowFocus(dialog);
    dialog.showModal();
    return returnFocus;
  }
</script>

<dialog
  aria-labelledby={titleId}
  oncancel={(event) => busy && event.preventDefault()}
  onclose={(event) => (busy ? event.currentTarget.showModal() : onclose())}
  {@attach show}
>
  <h2 id={titleId}>{title}</h2>
  <div class="body">{@render children()}</div>
  <div class="buttons">{@render footer()}</div>
</dialog>

<style>
  dialog {
    width: min(34rem, 100vw - 2rem);
    max-height: min(44rem, 100vh - 3rem);
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--ground);
    color: inherit;
    box-shadow: var(--shadow);
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
  }

  dialog::backdrop {
    background: rgb(10 14 11 / 0.45);
  }

  h2 {
    padding: var(--space-5) var(--space-5) var(--space-1);
    font-size: var(--size-large);
    overflow-wrap: anywhere;
  }

  .body {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    padding: var(--space-1) var(--space-5) var(--space-5);
    overflow-y: auto;
  }

  .buttons {
    justify-content: flex-end;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--line);
  }
</style>

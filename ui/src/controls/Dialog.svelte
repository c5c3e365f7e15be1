<!-- A modal dialog. The native element traps focus and makes the rest of the window inert. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { reachableWhenScrolling, showModal } from "./focus";

  interface Props {
    title: string;
    /** While work runs, Escape does not close the dialog: its outcome would go unseen. */
    busy: boolean;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
    footer: Snippet;
  }

  let { title, busy, wide = false, onclose, children, footer }: Props = $props();
  const titleId = $props.id();
</script>

<dialog
  class={{ wide }}
  aria-labelledby={titleId}
  oncancel={(event) => busy && event.preventDefault()}
  onclose={(event) => (busy ? event.currentTarget.showModal() : onclose())}
  {@attach showModal}
>
  <h2 id={titleId}>{title}</h2>
  <div class="body" {@attach reachableWhenScrolling}>{@render children()}</div>
  <div class="buttons">{@render footer()}</div>
</dialog>

<style>
  dialog {
    width: min(34rem, 100vw - 2rem);
    max-height: min(44rem, 100vh - 3rem);
  }

  .wide {
    width: min(64rem, 100vw - 2rem);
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
    outline-offset: -2px;
  }

  .buttons {
    justify-content: flex-end;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--line);
  }

  /* At a large zoom, a fixed title and footer would leave the body no room. */
  @media (max-height: 26rem) {
    dialog {
      max-height: calc(100vh - 1rem);
    }

    .body {
      flex: none;
      overflow: visible;
    }
  }
</style>

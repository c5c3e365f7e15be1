<!-- A menu beneath a button, which narrows as one types. As a modal dialog, it keeps the focus. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { Query } from "../state/query.svelte";
  import ErrorNotice from "./ErrorNotice.svelte";
  import { borrowFocus } from "./focus";
  import { submits } from "./keys";
  import type { Offer, Offers } from "./picker";
  import Working from "./Working.svelte";

  interface Props {
    label: string;
    anchor: HTMLElement;
    offers: Offers;
    placeholder?: string;
    /** Said when nothing is offered. */
    nothing?: string;
    /** For offers that are whole sentences. */
    wide?: boolean;
    onclose: () => void;
  }

  const MARGIN = 8;

  let {
    label,
    anchor,
    offers,
    placeholder,
    nothing = "Nothing matches.",
    wide = false,
    onclose,
  }: Props = $props();
  const listId = $props.id();
  let typed = $state("");
  const found = new Query(async () => offers(typed.trim()));
  let reading = found.refresh();
  let active = $derived(Math.max(0, found.value?.findIndex(({ chosen }) => chosen) ?? 0));

  function show(dialog: HTMLDialogElement) {
    const returnFocus = borrowFocus(dialog);
    dialog.showModal();
    const observer = new ResizeObserver(() => place(dialog));
    observer.observe(dialog);
    return () => {
      observer.disconnect();
      returnFocus();
    };
  }

  function place({ style, offsetWidth, offsetHeight }: HTMLElement) {
    const { left, bottom } = anchor.getBoundingClientRect();
    style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - offsetWidth - MARGIN))}px`;
    style.top = `${Math.max(MARGIN, Math.min(bottom + 4, innerHeight - offsetHeight - MARGIN))}px`;
  }

  function take(offer: Offer | undefined) {
    if (!offer) return;
    offer.choose();
    onclose();
  }

  function onkeydown(event: KeyboardEvent) {
    const count = found.value?.length ?? 0;
    // Enter can come before the offers for the last letter.
    if (submits(event)) void reading.then(() => take(found.value?.[active]));
    else if (event.key === "ArrowDown" && count > 0) active = (active + 1) % count;
    else if (event.key === "ArrowUp" && count > 0) active = (active + count - 1) % count;
    else return;
    event.preventDefault();
  }

  const reveal = (option: HTMLElement) => option.scrollIntoView({ block: "nearest" });
</script>

<dialog
  class={{ wide }}
  aria-label={label}
  {onclose}
  onclick={(event) => event.target === event.currentTarget && onclose()}
  {@attach show}
>
  <input
    role="combobox"
    autocomplete="off"
    data-testid="picker-field"
    aria-label={label}
    aria-expanded="true"
    aria-controls={listId}
    aria-activedescendant={found.value?.[active] && `${listId}-${active}`}
    placeholder={placeholder ?? `${label}…`}
    bind:value={typed}
    oninput={() => (reading = found.restart())}
    {onkeydown}
  />
  <div id={listId} role="listbox" aria-label={label} tabindex="-1">
    {#each found.value ?? [] as offer, index (index)}
      <button
        type="button"
        role="option"
        id="{listId}-{index}"
        tabindex="-1"
        data-testid="picker-option"
        aria-selected={index === active}
        onpointermove={() => (active = index)}
        onclick={() => take(offer)}
        {@attach index === active && reveal}
      >
        <span class="one-line" dir="auto">{offer.name}</span>
        <span class="note one-line" dir="auto">{offer.note}</span>
        {#if offer.chosen}<Check size={14} aria-label="Chosen" />{/if}
      </button>
    {/each}
  </div>
  {#if !found.value?.length}
    <div class="instead">
      <ErrorNotice error={found.error} onretry={() => found.refresh()} />
      {#if found.loading}<Working>Loading…</Working>{/if}
      {#if found.value}<p class="note" role="status">{nothing}</p>{/if}
    </div>
  {/if}
</dialog>

<style>
  dialog {
    inset: 0 auto auto 0;
    width: 17rem;
    max-height: min(22rem, 100vh - 1rem);
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--ground-raised);
    color: inherit;
    font-size: var(--size-control);
    box-shadow: var(--shadow);
  }

  .wide {
    width: min(30rem, 100vw - 1rem);
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
  }

  dialog::backdrop {
    background: none;
  }

  input {
    padding: var(--space-2) var(--space-3);
    border: 0;
    border-bottom: 1px solid var(--line);
    outline: none;
    background: none;
  }

  [role="listbox"]:has(button) {
    padding: var(--space-1);
    overflow-y: auto;
    scroll-padding: var(--space-1);
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    height: 1.875rem;
    padding: 0 var(--space-2);
    border-radius: calc(var(--radius) - 2px);
  }

  button .note {
    flex: 1;
    text-align: end;
  }

  [aria-selected="true"] {
    background: var(--ground-hover);
  }

  .instead {
    padding: var(--space-3);
  }
</style>

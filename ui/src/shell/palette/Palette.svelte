<!-- One field that leads to any screen, action, memory, person or conversation. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { tick } from "svelte";
  import ErrorNotice from "../../controls/ErrorNotice.svelte";
  import { showModal } from "../../controls/focus";
  import { submits } from "../../controls/keys";
  import Keys from "../../controls/Keys.svelte";
  import { live } from "../../state/changes.svelte";
  import { navigation } from "../../state/navigation.svelte";
  import { actionEntries, vaultEntries, type Entry } from "./entries";

  const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

  const id = $props.id();
  let typed = $state("");
  let moved = $state(0);
  let searching = Promise.resolve();

  const words = $derived(typed.trim());
  const found = live(() => vaultEntries(words));
  const actions = $derived(actionEntries(words));
  const entries = $derived([...actions, ...(found.value ?? [])]);
  const groups = $derived([...new Set(entries.map(({ group }) => group))]);
  const active = $derived(Math.min(moved, entries.length - 1));

  const close = () => (navigation.overlay = null);

  function oninput() {
    moved = 0;
    searching = tick().then(() => found.restart());
  }

  async function onkeydown(event: KeyboardEvent) {
    const step = event.isComposing ? undefined : STEPS[event.key];
    if (step && entries.length > 0) {
      event.preventDefault();
      moved = (active + step + entries.length) % entries.length;
      const heading = moved === 0 ? `${id}-group-0` : null;
      document.getElementById(heading ?? `${id}-${moved}`)?.scrollIntoView({ block: "nearest" });
    } else if (submits(event)) {
      event.preventDefault();
      // A quick typist's Enter must not choose from what was found for fewer letters.
      if (active >= actions.length || active < 0) await searching;
      if (navigation.overlay === "palette") await choose(entries[active]);
    }
  }

  async function choose(entry: Entry | undefined) {
    if (!entry) return;
    close();
    // The page is inert until the dialog has gone, and the entry may want to move the focus.
    await tick();
    entry.run();
  }
</script>

<dialog
  aria-label="Search or jump to"
  data-testid="palette"
  onclose={close}
  onpointerdown={(event) => event.target === event.currentTarget && close()}
  {@attach showModal}
>
  <div class="field-row">
    <Search size={16} />
    <input
      role="combobox"
      aria-label="Search or jump to"
      aria-expanded="true"
      aria-autocomplete="list"
      aria-controls="{id}-list"
      aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
      placeholder="Search, or type a command"
      autocomplete="off"
      spellcheck="false"
      maxlength="200"
      dir="auto"
      data-testid="palette-field"
      bind:value={typed}
      {oninput}
      {onkeydown}
    />
    <kbd aria-hidden="true">Esc</kbd>
  </div>
  <div id="{id}-list" role="listbox" aria-label="Results" tabindex="-1">
    {#each groups as group, at (group)}
      <div role="group" aria-labelledby="{id}-group-{at}">
        <div id="{id}-group-{at}" class="note heading" role="presentation">{group}</div>
        {#each entries as entry, index (index)}
          {#if entry.group === group}
            <button
              type="button"
              id="{id}-{index}"
              role="option"
              tabindex="-1"
              aria-selected={index === active}
              data-testid="palette-entry"
              onpointermove={({ movementX, movementY }) =>
                (movementX || movementY) && (moved = index)}
              onclick={() => choose(entry)}
            >
              <entry.icon size={16} />
              <span class="one-line label"><bdi>{entry.label}</bdi></span>
              {#if entry.detail}<span class="note">{entry.detail}</span>{/if}
              {#if entry.shortcut}<Keys shortcut={entry.shortcut} />{/if}
            </button>
          {/if}
        {/each}
      </div>
    {/each}
  </div>
  {#if found.error}
    <div class="failure"><ErrorNotice error={found.error} /></div>
  {/if}
</dialog>

<style>
  dialog {
    --top: min(14vh, 7rem);

    width: min(38rem, 100vw - 2rem);
    max-height: min(36rem, 100vh - var(--top) - 1rem);
    margin-top: var(--top);
  }

  .field-row {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--line);
  }

  input {
    flex: 1;
    min-width: 0;
    height: var(--bar);
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    font-size: 0.9375rem;
    text-overflow: ellipsis;
  }

  [role="listbox"] {
    padding: var(--space-1) 0.375rem 0.375rem;
    overflow-y: auto;
    scroll-padding: 0.375rem;
  }

  .heading {
    padding: var(--space-2) 0.625rem var(--space-1);
    font-weight: 500;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    height: 2.25rem;
    padding: 0 0.625rem;
    border-radius: var(--radius);
    white-space: nowrap;
  }

  button[aria-selected="true"] {
    background: var(--ground-hover);
  }

  .field-row > :global(svg),
  button > :global(svg) {
    color: var(--text-quiet);
  }

  button[aria-selected="true"] > :global(svg) {
    color: var(--accent);
  }

  .label {
    flex: 1;
  }

  .failure {
    padding: 0 0.375rem 0.375rem;
  }
</style>

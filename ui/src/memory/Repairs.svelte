<!-- How Rosemary understood a memory, with each part a press or a key away from being put right. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { MemoryDetail } from "../bindings";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Picker from "../controls/Picker.svelte";
  import Section from "../controls/Section.svelte";
  import { toFailure, type Failure } from "../state/failure";
  import { repair } from "./actions";
  import { repairsOf, type Choice, type Repairable } from "./repairs";

  let { detail }: { detail: MemoryDetail } = $props();
  const buttons: Record<string, HTMLElement> = $state({});
  let asking = $state.raw<{ choice: Choice; anchor: HTMLElement } | null>(null);
  let following: Choice | null = null;
  let error = $state.raw<Failure | null>(null);

  const disabled = $derived(detail.memory.state === "deleted");
  const repairs = $derived(
    repairsOf(detail, {
      repair: (change, done) =>
        void repair(detail.memory, change, done).catch((thrown) => (error = toFailure(thrown))),
      ask: (choice) => (following = choice),
    }),
  );

  /** Whether a repair has that key. */
  export function press(key: string): boolean {
    const wanted = repairs.find((it) => it.key === key);
    if (wanted && !disabled) open(wanted);
    return wanted !== undefined;
  }

  function open({ key, choice }: Repairable) {
    const anchor = buttons[key];
    if (!anchor) return;
    anchor.scrollIntoView({ block: "nearest" });
    error = null;
    asking = { choice, anchor };
  }

  async function onclose() {
    const anchor = asking?.anchor;
    asking = anchor && following ? { choice: following, anchor } : null;
    following = null;
    await tick();
    if (!asking) anchor?.focus();
  }

  const reveal = (notice: HTMLElement) => notice.scrollIntoView({ block: "nearest" });
</script>

{#snippet button(it: Repairable, look: string)}
  <button
    type="button"
    class={look}
    data-testid="repair-{it.testid}"
    aria-haspopup="dialog"
    aria-keyshortcuts={it.key}
    {disabled}
    bind:this={buttons[it.key]}
    onclick={() => open(it)}
  >
    {#if it.value}<span class="quiet">{it.name}</span>{/if}
    <span class="one-line" dir="auto">{it.value ?? it.name}</span>
    {#if !disabled}<kbd aria-hidden="true">{it.key}</kbd>{/if}
  </button>
{/snippet}

<Section title={disabled ? "How it was understood" : "Put it right"}>
  <div class="fields">
    {#each repairs.filter(({ value }) => value) as it (it.key)}{@render button(it, "part")}{/each}
  </div>
  {#if !disabled}
    <div class="buttons">
      {#each repairs.filter(({ value }) => !value) as it (it.key)}
        {@render button(it, "button")}
      {/each}
    </div>
  {/if}
  {#if error}<div {@attach reveal}><ErrorNotice {error} /></div>{/if}
</Section>

{#if asking}
  {#key asking}<Picker {...asking.choice} anchor={asking.anchor} {onclose} />{/key}
{/if}

<style>
  .fields {
    margin-inline: calc(-1 * var(--space-2));
  }

  .part {
    display: grid;
    grid-template-columns: 7rem minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    min-height: 1.75rem;
    padding-inline: var(--space-2);
    border-radius: var(--radius);
    font-size: var(--size-control);
    outline-offset: -2px;
  }

  .part:hover:enabled {
    background: var(--ground-quiet);
  }

  .part:disabled {
    cursor: default;
  }

  .buttons {
    gap: var(--space-1);
  }

  .button {
    flex: 1 1 45%;
    justify-content: space-between;
    min-height: 1.75rem;
    padding-inline: var(--space-2) var(--space-1);
  }
</style>

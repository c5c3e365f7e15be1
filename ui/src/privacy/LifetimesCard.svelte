<!-- How long messages and deleted memories are kept before they are erased. -->
<script lang="ts">
  import * as api from "../api";
  import type { Lifetimes } from "../bindings";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import Choice from "../controls/Choice.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Working from "../controls/Working.svelte";
  import { follow, live } from "../state/changes.svelte";
  import { lifetimeOptions, LifetimesForm } from "./lifetimes.svelte";
  import LifetimesDialog from "./LifetimesDialog.svelte";

  const form = new LifetimesForm();
  const saved = follow(form.saved);
  const mustConfirmDate = live(api.mustConfirmDate);
</script>

{#snippet row(kind: keyof Lifetimes, title: string, description: string)}
  <CardRow {title} {description}>
    {#snippet action()}
      {#if saved.value}
        <Choice
          label={title}
          options={lifetimeOptions(saved.value[kind])}
          bind:value={() => form.shown[kind], (days) => form.edit(kind, days)}
        />
      {/if}
    {/snippet}
  </CardRow>
{/snippet}

<Card title="Lifetimes">
  {#if mustConfirmDate.value && saved.value}
    <CardRow
      title="Is today {new Date().toLocaleDateString(undefined, { dateStyle: 'long' })}?"
      description="The clock has jumped, or Rosemary was not used for over a week. What is past its lifetime only by that date has not been erased."
    >
      {#snippet action()}
        <button type="button" class="button" onclick={() => form.submit()}>Yes, review…</button>
      {/snippet}
      <ErrorNotice error={form.changed ? null : form.checking.error} />
    </CardRow>
  {/if}
  {@render row(
    "message_days",
    "Erase old messages",
    "The memories learned from them stay, with the words that they quote.",
  )}
  {@render row(
    "deleted_days",
    "Erase deleted memories",
    "Counted from the day that you delete one. Until then you can restore it.",
  )}
  {#if form.changed || saved.error}
    <div class="foot">
      <ErrorNotice error={saved.error} onretry={() => saved.refresh()} />
      <ErrorNotice error={form.checking.error} />
      {#if form.changed}
        <div class="buttons">
          {#if form.checking.running}<Working>Checking what would go…</Working>{/if}
          <button type="button" class="button" onclick={() => form.discard()}>Cancel</button>
          <button type="button" class="button primary" onclick={() => form.submit()}>
            Save lifetimes
          </button>
        </div>
      {/if}
    </div>
  {/if}
</Card>

{#if form.proposal}
  <LifetimesDialog {form} {...form.proposal} />
{/if}

<style>
  .foot {
    display: grid;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--line);
  }

  .buttons {
    justify-content: flex-end;
  }
</style>

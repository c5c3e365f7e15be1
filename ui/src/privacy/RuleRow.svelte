<!-- One rule: what it is about, what becomes of such facts, and how long they last. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Handling, Rule } from "../bindings";
  import Choice from "../controls/Choice.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import IconButton from "../controls/IconButton.svelte";
  import { HANDLING_NAMES, nameOf } from "../memory/rules";
  import { lifetimeOptions } from "./lifetimes.svelte";
  import { keyOf, type PolicyForm } from "./policy.svelte";

  const HANDLINGS = Object.entries(HANDLING_NAMES) as [Handling, string][];

  let { form, rule }: { form: PolicyForm; rule: Rule } = $props();
  const { about, handling, lifetime_days } = $derived(rule);
  const name = $derived(nameOf(about));
  const error = $derived(form.refused?.key === keyOf(about) ? form.refused.error : null);
</script>

<li data-testid="rule-{keyOf(about)}">
  <div class="name">
    <span class="words">{name}</span>
    {#if "topic" in about}
      <IconButton
        label="Remove the rule on {name}"
        icon={X}
        data-testid="remove-topic"
        title="Remove this rule"
        onclick={() => form.remove(about)}
      />
    {/if}
  </div>
  <!-- After a refusal, the lists go back to what is saved. -->
  {#key error}
    <div class="choices">
      <Choice
        label="{name}: what Rosemary does"
        options={HANDLINGS}
        bind:value={() => handling, (handling) => form.change(about, { handling })}
      />
      {#if handling !== "never"}
        <Choice
          label="{name}: how long a memory lasts"
          options={lifetimeOptions(lifetime_days, "No time limit", "For")}
          bind:value={() => lifetime_days, (lifetime_days) => form.change(about, { lifetime_days })}
        />
      {/if}
    </div>
  {/key}
  {#if error}<div class="error"><ErrorNotice {error} /></div>{/if}
</li>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-3);
    padding: 3px 0;
  }

  .name {
    display: flex;
    flex: 1 1 7rem;
    align-items: center;
    justify-content: space-between;
  }

  .choices {
    display: grid;
    flex: 0 1 19.5rem;
    grid-template-columns: minmax(0, 8fr) minmax(0, 7fr);
    gap: var(--space-2);
  }

  .error {
    width: 100%;
  }
</style>

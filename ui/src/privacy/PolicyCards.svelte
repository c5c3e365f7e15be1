<!-- What Rosemary may remember: by category, by a topic of the user's own, and by person. -->
<script lang="ts">
  import * as api from "../api";
  import type { Rule } from "../bindings";
  import Card from "../controls/Card.svelte";
  import CardRow from "../controls/CardRow.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import Fold from "../controls/Fold.svelte";
  import Working from "../controls/Working.svelte";
  import { follow, live } from "../state/changes.svelte";
  import ForbiddenNames from "./ForbiddenNames.svelte";
  import NewTopic from "./NewTopic.svelte";
  import { keyOf, PolicyForm } from "./policy.svelte";
  import RuleRow from "./RuleRow.svelte";

  const form = new PolicyForm();
  const policy = follow(form.saved);
  const sensitive = live(api.sensitiveCategories);
  const failed = $derived([policy, sensitive].find(({ error }) => error));

  function rulesOf(group: "sensitive" | "everyday" | "topics"): Rule[] {
    const groupOf = ({ about }: Rule) => {
      if ("topic" in about) return "topics";
      return sensitive.value?.includes(about.category) ? "sensitive" : "everyday";
    };
    return policy.value?.rules.filter((rule) => groupOf(rule) === group) ?? [];
  }

  const everyday = $derived(rulesOf("everyday"));
  const topics = $derived(rulesOf("topics"));
  const limited = $derived(
    everyday.filter((rule) => rule.handling !== "remember" || rule.lifetime_days !== null).length,
  );
</script>

{#snippet list(rules: Rule[], label: string)}
  <ul aria-label={label}>
    {#each rules as rule (keyOf(rule.about))}<RuleRow {form} {rule} />{/each}
  </ul>
{/snippet}

<Card
  title="What Rosemary may remember"
  note="These rules act on what it learns from now on. To remove what it already has, erase it below."
>
  {#if policy.value && sensitive.value}
    <CardRow
      title="Sensitive categories"
      description="A held fact waits in Review, and is not used until you confirm it. A time limit counts from when you last mentioned it."
    >
      {@render list(rulesOf("sensitive"), "Sensitive categories")}
    </CardRow>
    <Fold
      title="Everyday categories"
      note={limited > 0 ? `${limited} of ${everyday.length} limited` : "All remembered"}
      testid="everyday-categories"
    >
      {@render list(everyday, "Everyday categories")}
    </Fold>
    <CardRow
      title="Your own topics"
      description="A topic is matched by its meaning, so it can miss a fact. A category is surer."
    >
      {#if topics.length > 0}{@render list(topics, "Topics")}{/if}
      <NewTopic {form} />
    </CardRow>
    <ForbiddenNames {form} count={policy.value.forbidden_names} />
  {:else}
    <div>
      {#if failed}
        <ErrorNotice error={failed.error} onretry={() => failed.refresh()} />
      {:else}
        <Working>Reading your rules…</Working>
      {/if}
    </div>
  {/if}
</Card>

<style>
  div {
    padding: var(--space-4);
  }
</style>

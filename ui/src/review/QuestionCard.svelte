<!-- One question: why Rosemary asks, the memory or the two that disagree, and the answers. -->
<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import Scale from "@lucide/svelte/icons/scale";
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import Correction from "../memory/Correction.svelte";
  import { explainState } from "../memory/states";
  import Claim from "./Claim.svelte";
  import KeyButton from "./KeyButton.svelte";
  import { answersTo, type Answer, type Question } from "./questions";

  interface Props {
    question: Question;
    correcting: boolean;
    onanswer: (answer: Answer) => void;
    /** Brings the question to the front again. */
    wayBack: () => void;
    oncorrect: () => void;
    oncorrected: (changed: boolean) => void;
  }

  const ICONS = { conflict: Scale, held: Hand, suggested: Sparkles };
  const TITLES = {
    conflict: "Which is right?",
    held: "Should Rosemary remember this?",
    suggested: "Is this right?",
  };

  let { question, correcting, onanswer, wayBack, oncorrect, oncorrected }: Props = $props();
  const id = $props.id();
  const answers = $derived(answersTo(question));
  const Icon = $derived(ICONS[question.kind]);
  const reason = $derived.by(() => {
    if (question.kind === "held") return explainState(question.row.memory, question.row.expired);
    return question.kind === "conflict"
      ? "These seem to disagree. The one that you keep replaces the other."
      : "Rosemary believes this already, and it may shape many replies.";
  });
</script>

{#snippet button(answer: Answer | undefined, describedby?: string)}
  {#if answer}
    <KeyButton
      name={answer.name}
      key={answer.key}
      testid={answer.testid}
      {describedby}
      onclick={() => onanswer(answer)}
    />
  {/if}
{/snippet}

<header>
  <span class={question.kind}><Icon size={16} /></span>
  <div>
    <h2>{TITLES[question.kind]}</h2>
    <p class="quiet" data-testid="review-reason">{reason}</p>
  </div>
</header>

{#if question.kind === "conflict"}
  <div class="sides">
    {#each [question.earlier, question.later] as row, side (side)}
      <div class="side">
        <h3 class="note">{side === 0 ? "Earlier" : "Later"}</h3>
        <Claim {row} id="{id}-{side}" />
        {@render button(answers[side], `${id}-${side}`)}
      </div>
    {/each}
  </div>
  <footer class="buttons">{@render button(answers[2])}</footer>
{:else if correcting}
  <div class="body">
    <Correction memory={question.row.memory} ondone={oncorrected} afterUndo={wayBack} />
  </div>
{:else}
  <div class="body"><Claim row={question.row} /></div>
  <footer class="buttons">
    {@render button(answers[0])}
    <KeyButton name="Correct" key="E" testid="review-correct" onclick={oncorrect} />
    {@render button(answers[1])}
  </footer>
{/if}

<style>
  header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-4) var(--inset);
    border-bottom: 1px solid var(--line);
  }

  header > span {
    display: flex;
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }

  header > .held {
    background: var(--caution-soft);
    color: var(--caution);
  }

  header p {
    font-size: var(--size-control);
  }

  .body,
  .sides {
    flex: 1;
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
  }

  .body,
  .side {
    padding: var(--inset);
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  .side {
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    justify-items: start;
    gap: var(--space-1);
  }

  .side > :global(button) {
    margin-top: var(--space-3);
  }

  .side + .side {
    border-left: 1px solid var(--line);
  }

  footer {
    padding: var(--space-3) var(--inset);
    border-top: 1px solid var(--line);
  }

  .sides + footer {
    justify-content: center;
  }
</style>

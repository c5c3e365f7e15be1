<!-- The few decisions that Rosemary leaves to the user, one at a time and one key each. -->
<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Leaf from "@lucide/svelte/icons/leaf";
  import { untrack } from "svelte";
  import EmptyState from "../controls/EmptyState.svelte";
  import ErrorNotice from "../controls/ErrorNotice.svelte";
  import { takeFocus } from "../controls/focus";
  import IconButton from "../controls/IconButton.svelte";
  import { isBareKey } from "../controls/keys";
  import ScreenHeader from "../controls/ScreenHeader.svelte";
  import { keyName } from "../controls/shortcut";
  import Working from "../controls/Working.svelte";
  import { follow } from "../state/changes.svelte";
  import { navigation } from "../state/navigation.svelte";
  import { steps } from "../state/steps.svelte";
  import { Deck } from "./deck.svelte";
  import KeyButton from "./KeyButton.svelte";
  import Offer from "./Offer.svelte";
  import QuestionCard from "./QuestionCard.svelte";
  import { answersTo } from "./questions";

  const deck = new Deck();
  const review = follow(deck.review);
  const question = $derived(deck.question);
  /** The id of the question whose memory is being corrected. */
  let correcting = $state<string | null>(null);
  const undoId = $props.id();
  let desk: HTMLElement;

  $effect(() => {
    if (review.value) untrack(() => deck.settle());
  });

  /** What was pressed or opened belongs to the question that is about to go. */
  function proceed(work: () => unknown) {
    correcting = null;
    navigation.memoryId = null;
    desk.focus({ preventScroll: true });
    work();
  }

  function command(key: string): (() => unknown) | undefined {
    if (key === "U" && steps.next) return () => deck.undo();
    if (key === "L" && deck.offered > 0) return () => deck.suggest(!deck.suggesting);
    if (!question) return undefined;
    const answer = answersTo(question).find((it) => it.key === key);
    if (answer) return () => deck.answer(answer);
    if (key === "ArrowRight" || key === "J") return () => deck.turn(1);
    if (key === "ArrowLeft" || key === "K") return () => deck.turn(-1);
    if (key === "E" && question.kind !== "conflict") return () => (correcting = question.id);
    const { memory } = question.kind === "conflict" ? question.later : question.row;
    return key === "O" ? () => (navigation.memoryId = memory.id) : undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    // An open memory has keys of its own, and a key that is held down must decide only once.
    const elsewhere =
      event.target instanceof Element && event.target.closest("aside") && navigation.memoryId;
    const key = keyName(event);
    if ((elsewhere && key !== "U") || event.repeat || !isBareKey(event)) return;
    const work = command(key);
    if (!work) return;
    event.preventDefault();
    proceed(work);
  }
</script>

<svelte:window {onkeydown} />

<ScreenHeader title="Review">
  {#if deck.suggesting}
    <KeyButton
      name="Finish later"
      key="L"
      testid="offer-leave"
      plain
      onclick={() => proceed(() => deck.suggest(false))}
    />
  {/if}
</ScreenHeader>

<div class="desk" tabindex="-1" bind:this={desk} {@attach takeFocus}>
  <div class="column">
    <ErrorNotice error={review.error} onretry={() => review.refresh()} />
    {#if deck.offered > 0 && !deck.suggesting}
      <Offer
        count={deck.offered}
        onaccept={() => proceed(() => deck.suggest(true))}
        ondecline={() => proceed(() => deck.decline())}
      />
    {/if}

    {#if question}
      <section
        class="card"
        data-testid="review-card"
        aria-label="Question"
        aria-live="polite"
        aria-busy={deck.deciding.running}
      >
        {#key question.id}
          <QuestionCard
            {question}
            correcting={correcting === question.id}
            onanswer={(answer) => proceed(() => deck.answer(answer))}
            wayBack={deck.wayBack()}
            oncorrect={() => (correcting = question.id)}
            oncorrected={(changed) => proceed(() => changed && deck.corrected())}
          />
        {/key}
      </section>
    {:else if review.loading}
      <div class="wait"><Working>Loading…</Working></div>
    {:else if review.value}
      <div class="wait" data-testid="review-done">
        <EmptyState icon={Leaf} title="Nothing needs you">
          Rosemary asks only when a memory is sensitive or doubtful, or when two disagree. It looks
          after the rest by itself.
        </EmptyState>
      </div>
    {/if}

    <ErrorNotice error={deck.deciding.error} />
    <div class={["under", { alone: !question }]}>
      {#if steps.next}
        <KeyButton
          name="Undo"
          key="U"
          testid="review-undo"
          describedby={undoId}
          plain
          onclick={() => proceed(() => deck.undo())}
        />
        <p id={undoId} class="quiet one-line last" dir="auto" data-testid="review-last">
          {steps.next.done}
        </p>
      {:else if question}
        <p class="quiet">There is no hurry. These can wait.</p>
      {/if}
      {#if deck.questions.length > 1}
        <div class="turns">
          <IconButton
            label="Previous"
            icon={ChevronLeft}
            size={16}
            title="Previous (←)"
            onclick={() => deck.turn(-1)}
          />
          <span class="quiet" data-testid="review-place">
            {deck.index + 1} of {deck.total.toLocaleString()}
          </span>
          <IconButton
            label="Skip"
            icon={ChevronRight}
            size={16}
            data-testid="review-skip"
            title="Skip (→)"
            onclick={() => deck.turn(1)}
          />
        </div>
      {/if}
    </div>
  </div>
</div>

<style>
  .desk {
    --inset: var(--space-5);
    position: relative;
    flex: 1;
    padding: var(--inset);
    overflow-y: auto;
  }

  .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    max-width: calc(var(--measure) - 2 * var(--space-5));
    margin: max(0px, 25vh - 9rem) auto 0;
  }

  /* Tall enough for most questions, so that the buttons stay under the pointer. */
  .card {
    display: flex;
    flex-direction: column;
    min-height: min(21rem, 55vh);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }

  .wait {
    justify-self: center;
    padding-top: max(0px, 25vh - 5rem);
  }

  .under {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
    min-height: 2rem;
    margin-top: calc(-1 * var(--space-2));
    font-size: var(--size-control);
  }

  .under p {
    padding-left: var(--space-3);
  }

  .under .last {
    flex: 1 1 0;
    max-width: max-content;
    padding-left: 0;
  }

  .alone {
    justify-content: center;
  }

  .turns {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }

  @container screen (max-width: 30rem) {
    .desk {
      --inset: var(--space-3);
    }
  }
</style>

// One sitting of review: the question in front, and the others behind it.
import * as api from "../api";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";
import { toast } from "../state/toast.svelte";
import { undoably } from "../state/undoably";
import { suggested, waiting, type Answer, type Question } from "./questions";

interface Place {
  suggesting: boolean;
  id: string | undefined;
  /** Where the question was. When it goes, the next one takes this place. */
  index: number;
}

/** That of a question whose answer was just undone, on whichever screen. It comes to the front again. */
let returning: Place | null = null;

export class Deck {
  readonly review = new Query(api.review);
  readonly deciding = new Task();

  #place = $state.raw<Place>({ suggesting: false, id: undefined, index: 0 });

  /** Whether the questions are the suggestions after an import, which are only ever offered. */
  get suggesting(): boolean {
    return this.#place.suggesting && this.offered > 0;
  }

  get offered(): number {
    return this.review.value?.suggested.length ?? 0;
  }

  get questions(): Question[] {
    if (!this.review.value) return [];
    return (this.suggesting ? suggested : waiting)(this.review.value);
  }

  /** The engine gives only the first of a long line. */
  get total(): number {
    const { held_total = 0, conflict_total = 0 } = this.review.value ?? {};
    return this.suggesting ? this.offered : held_total + conflict_total;
  }

  get index(): number {
    const { questions } = this;
    const { id, index } = this.#place;
    const found = questions.findIndex((question) => question.id === id);
    return found >= 0 ? found : index < questions.length ? index : 0;
  }

  get question(): Question | undefined {
    return this.questions[this.index];
  }

  /** Holds on to the question in front, so that one that arrives later cannot take its keys. */
  settle(): void {
    const { value } = this.review;
    const asked = value && (returning?.suggesting ? suggested : waiting)(value);
    if (returning && asked?.some(({ id }) => id === returning?.id)) {
      this.#place = returning;
      returning = null;
    }
    this.#turnTo(this.index);
  }

  /** Goes round at either end. */
  turn(by: number): void {
    const { length } = this.questions;
    if (length === 0 || this.deciding.running) return;
    this.deciding.error = null;
    returning = null;
    this.#turnTo((this.index + by + length) % length);
  }

  suggest(suggesting: boolean): void {
    this.#place = { suggesting, id: undefined, index: 0 };
    this.settle();
  }

  /** For the undo of what is about to be decided. */
  wayBack(): () => void {
    const place = { suggesting: this.suggesting, id: this.question?.id, index: this.index };
    return () => (returning = place);
  }

  answer({ give, done }: Answer): Promise<void> {
    return this.#decide(() => {
      returning = null;
      this.settle();
      return undoably(done, give, this.wayBack());
    });
  }

  corrected(): Promise<void> {
    return this.#decide(() => Promise.resolve());
  }

  undo(): Promise<void> {
    return this.#decide(() => toast.undo());
  }

  decline(): Promise<void> {
    return this.#decide(() => undoably("Declined to look at the import", api.dismissSuggestions));
  }

  #turnTo(index: number): void {
    this.#place = { suggesting: this.suggesting, id: this.questions[index]?.id, index };
  }

  /** `work` lasts until the next question is in front, so no key answers what nobody has seen. */
  #decide(work: () => Promise<unknown>): Promise<void> {
    return this.deciding.run(async () => {
      await work();
      await this.review.refresh();
      this.settle();
    });
  }
}

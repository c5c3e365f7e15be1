// One sitting of review: the question in front, the others behind it, and the way back.
import * as api from "../api";
import { changes } from "../state/changes.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";
import { toast } from "../state/toast.svelte";
import { suggested, waiting, type Answer, type Question } from "./questions";

interface Place {
  suggesting: boolean;
  id: string | undefined;
  /** Where the question was. When it goes, the next one takes this place. */
  index: number;
}

interface Step {
  token: api.UndoToken;
  place: Place;
}

export class Deck {
  readonly review = new Query(api.review);
  readonly deciding = new Task();

  #place = $state.raw<Place>({ suggesting: false, id: undefined, index: 0 });
  #steps = $state.raw<Step[]>([]);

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

  get undoable(): boolean {
    return this.#steps.length > 0;
  }

  /** Holds on to the question in front, so that one that arrives later cannot take its keys. */
  settle(): void {
    this.#turnTo(this.index);
  }

  /** Goes round at either end. */
  turn(by: number): void {
    const { length } = this.questions;
    if (length === 0 || this.deciding.running) return;
    this.deciding.error = null;
    this.#turnTo((this.index + by + length) % length);
  }

  suggest(suggesting: boolean): void {
    this.#place = { suggesting, id: undefined, index: 0 };
    this.settle();
  }

  answer({ give, done }: Answer): Promise<void> {
    return this.#decide(async () => {
      this.settle();
      const place = this.#place;
      const token = await give();
      this.#steps = [...this.#steps, { token, place }];
      await this.review.refresh();
      toast.show(done, () => this.undo());
    });
  }

  /** A correction has no undo, and Undo must not seem to be about it. */
  corrected(): Promise<void> {
    this.#steps = [];
    toast.show("Corrected and confirmed");
    return this.#decide(() => this.review.refresh());
  }

  /** A refusal goes to the toast, which can outlast the screen. */
  undo(): Promise<void> {
    return this.#decide(() => toast.attempt(() => this.#takeBack()));
  }

  decline(): Promise<void> {
    return this.#decide(() => api.dismissSuggestions().then(() => this.review.refresh()));
  }

  async #takeBack(): Promise<void> {
    const step = this.#steps.at(-1);
    if (!step) return;
    // Dropped even if it is refused, or it would bar the way to the steps before it.
    this.#steps = this.#steps.slice(0, -1);
    await api.undo(step.token);
    await this.review.refresh();
    this.#place = step.place;
    toast.show("Undone");
  }

  #turnTo(index: number): void {
    this.#place = { suggesting: this.suggesting, id: this.questions[index]?.id, index };
  }

  /** `work` lasts until the next question is in front, so no key answers what nobody has seen. */
  #decide(work: () => Promise<unknown>): Promise<void> {
    return this.deciding.run(async () => {
      await work();
      changes.announce();
    });
  }
}

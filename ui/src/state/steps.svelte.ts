// The one stack of changes that can be undone. It belongs to no screen, and holds the user's words.
import { onErasure } from "./erasures";

/** As many as the engine keeps. */
const KEPT = 200;

export interface Step {
  /** What was done, such as "Deleted “You keep bees.”". */
  done: string;
  takeBack: () => Promise<unknown>;
}

class Steps {
  /** How many have ever been taken. */
  taken = 0;
  /** Rises when the stack is cleared, so that work from before can tell that its words must go. */
  era = 0;

  #steps = $state.raw<Step[]>([]);
  #last: Promise<unknown> = Promise.resolve();

  /** What Undo would take back. */
  get next(): Step | undefined {
    return this.#steps.at(-1);
  }

  has(step: Step): boolean {
    return this.#steps.includes(step);
  }

  push(step: Step): Step {
    this.taken += 1;
    this.#steps = [...this.#steps.slice(1 - KEPT), step];
    return step;
  }

  remove(step: Step): void {
    this.#steps = this.#steps.filter((other) => other !== step);
  }

  clear(): void {
    this.era += 1;
    this.#steps = [];
  }

  /** Changes and undos run in the order in which they were asked for, so an Undo cannot overtake. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const outcome = this.#last.then(work);
    this.#last = Promise.allSettled([outcome]);
    return outcome;
  }
}

export const steps = new Steps();
onErasure(() => steps.clear());

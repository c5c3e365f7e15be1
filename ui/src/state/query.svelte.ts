// Something read from the engine, kept fresh without letting requests pile up or arrive late.
import { toFailure, type Failure } from "./failure";

export class Query<T> {
  value = $state.raw<T | undefined>();
  error = $state.raw<Failure | null>(null);

  readonly #read: () => Promise<T>;
  #last = Promise.resolve();
  #next: Promise<void> | null = null;
  #generation = 0;

  constructor(read: () => Promise<T>) {
    this.#read = read;
  }

  get loading(): boolean {
    return this.value === undefined && this.error === null;
  }

  /**
   * Reads again, and resolves once an answer newer than this call is in. However many calls come
   * during a read, they share one more read after it.
   */
  refresh(): Promise<void> {
    this.#next ??= this.#last.then(() => {
      this.#next = null;
      return this.#readOnce();
    });
    this.#last = this.#next;
    return this.#next;
  }

  /** For when the question has changed: an answer that is still on its way is ignored. */
  restart(): Promise<void> {
    this.#generation += 1;
    return this.refresh();
  }

  /** Restarts, and drops the present answer at once. */
  reset(): Promise<void> {
    this.value = undefined;
    this.error = null;
    return this.restart();
  }

  async #readOnce(): Promise<void> {
    const generation = this.#generation;
    let value: T | undefined;
    let error: Failure | null = null;
    try {
      value = await this.#read();
    } catch (thrown) {
      error = toFailure(thrown);
    }
    if (generation !== this.#generation) return;
    // A failure drops the old value too: another process may just have erased it.
    this.value = value;
    this.error = error;
  }
}

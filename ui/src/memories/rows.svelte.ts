// The rows of a list of any length. Only one stretch of them, around those in sight, is ever read.
import * as api from "../api";
import type { Listed, Memory, MemoryPage, Narrowing, Order } from "../bindings";
import { isBelieved } from "../memory/states";
import { Query } from "../state/query.svelte";

/** Rows read beyond those in sight, on each side. The next read starts when half are used up. */
const SLACK = 60;
/** A search by meaning runs a model, so it waits for a pause in typing. */
export const PAUSE_MS = 300;
/** Below more rows than this, nobody would come across the similar ones. */
const FEW = 50;

interface Stretch extends MemoryPage {
  offset: number;
  /** Read with no words or filters, apart from the states. */
  whole: boolean;
}

export class Rows {
  readonly stretch = new Query(() => this.#read());
  /** Close in meaning, but without the words. They follow the others. */
  readonly similar = new Query(() => this.#readSimilar());
  /** Whether more may yet be found for the words. */
  searching = $state(false);

  #narrowing = api.EVERY_MEMORY;
  #order: Order = "newest";
  #wanted = { first: 0, end: 2 * SLACK };
  #paused = false;
  #pause: ReturnType<typeof setTimeout> | undefined;

  /** Those that hold the words. */
  get exact(): number {
    return this.stretch.value?.total ?? 0;
  }

  /** Whether there are no memories, in any state. */
  get bare(): boolean {
    const stretch = this.stretch.value;
    return stretch !== undefined && stretch.whole && !Object.values(stretch.counts).some(Boolean);
  }

  get length(): number {
    return this.exact + this.#extra.length;
  }

  /** `undefined` for a row that has not been read. */
  at(index: number): Listed | undefined {
    const stretch = this.stretch.value;
    if (index >= this.exact) return this.#extra[index - this.exact];
    return stretch?.rows[index - stretch.offset];
  }

  /** -1 for a row that has not been read. */
  indexOf(id: string): number {
    const { rows = [], offset = 0 } = this.stretch.value ?? {};
    const index = [...rows, ...this.#extra].findIndex(({ memory }) => memory.id === id);
    return index < 0 ? index : offset + index;
  }

  /** The rows of the last question stay until the answer is in, so that typing does not flicker. */
  ask(narrowing: Narrowing, order: Order): void {
    this.stop();
    this.#narrowing = narrowing;
    this.#order = order;
    this.#wanted = { first: 0, end: 2 * SLACK };
    this.searching = narrowing.words !== "";
    void this.similar.reset();
    const answered = this.stretch.restart();
    if (this.searching) this.#pause = setTimeout(() => void this.#widen(answered), PAUSE_MS);
  }

  /** Says which rows are in sight, from `first` up to but not including `end`. */
  see(first: number, end: number): void {
    const near =
      Math.max(0, first - SLACK / 2) >= this.#wanted.first && end + SLACK / 2 <= this.#wanted.end;
    if (near) return;
    this.#wanted = { first: Math.max(0, first - SLACK), end: end + SLACK };
    void this.stretch.refresh();
  }

  /** Reads a range whether or not it is in sight, up to the most that can be decided at once. */
  async range(first: number, end: number): Promise<Listed[]> {
    const last = Math.min(end, first + api.MOST_ROWS);
    const known = Array.from({ length: last - first }, (_, step) => this.at(first + step));
    if (known.every((row) => row !== undefined)) return known;
    return (await api.browseMemories(this.#narrowing, this.#order, first, last - first)).rows;
  }

  /** Those of these memories that the list still has, in sight or not. */
  async stillListed(ids: string[]): Promise<Memory[]> {
    const [exact] = await Promise.all([api.stillListed(this.#narrowing, ids), this.refresh()]);
    const similar = this.#extra.map(({ memory }) => memory);
    return [...similar.filter(({ id }) => ids.includes(id)), ...exact];
  }

  async refresh(): Promise<void> {
    await Promise.all([this.stretch.refresh(), this.similar.refresh()]);
  }

  stop(): void {
    clearTimeout(this.#pause);
    this.#paused = false;
  }

  get #extra(): Listed[] {
    const { rows = [], total = FEW } = this.stretch.value ?? {};
    if (total >= FEW) return [];
    // The two are read apart, so for a moment after a correction both can hold one memory.
    const listed = (id: string) => rows.some(({ memory }) => memory.id === id);
    return (this.similar.value ?? []).filter(({ memory }) => !listed(memory.id));
  }

  async #widen(answered: Promise<void>): Promise<void> {
    const asked = this.#narrowing;
    await answered;
    if (asked !== this.#narrowing) return;
    this.#paused = true;
    await this.similar.refresh();
    if (asked === this.#narrowing) this.searching = false;
  }

  async #read(): Promise<Stretch> {
    const { first, end } = this.#wanted;
    const whole = !Object.values({ ...this.#narrowing, states: null, expired: null }).some(Boolean);
    const page = await api.browseMemories(this.#narrowing, this.#order, first, end - first);
    return { ...page, offset: first, whole };
  }

  async #readSimilar(): Promise<Listed[]> {
    const { states, expired } = this.#narrowing;
    const worthwhile = this.#paused && this.exact < FEW && states.some(isBelieved) && !expired;
    return worthwhile ? api.similarMemories(this.#narrowing) : [];
  }
}

// The memories that are ticked, which may have scrolled far out of sight.
import { SvelteMap } from "svelte/reactivity";
import { MOST_ROWS } from "../api";
import type { Target } from "../memory/actions";

export class Selection {
  readonly #ticked = new SvelteMap<string, Target>();

  get targets(): Target[] {
    return [...this.#ticked.values()];
  }

  get size(): number {
    return this.#ticked.size;
  }

  /** One decision, and so one undo, covers no more than this. */
  get full(): boolean {
    return this.size >= MOST_ROWS;
  }

  has(id: string): boolean {
    return this.#ticked.has(id);
  }

  add(targets: Target[]): void {
    for (const { id, memory, state, pinned } of targets) {
      if (this.has(id) || !this.full) this.#ticked.set(id, { id, memory, state, pinned });
    }
  }

  /** Of those that were asked about, only the listed ones stay ticked, as they now stand. */
  update(asked: string[], listed: Target[]): void {
    const gone = asked.filter((id) => !listed.some((target) => target.id === id));
    for (const id of gone) this.#ticked.delete(id);
    this.add(listed.filter(({ id }) => this.has(id)));
  }

  toggle(target: Target): void {
    if (!this.#ticked.delete(target.id)) this.add([target]);
  }

  clear(): void {
    this.#ticked.clear();
  }
}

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
    for (const { id, state, pinned } of targets) {
      if (this.has(id) || !this.full) this.#ticked.set(id, { id, state, pinned });
    }
  }

  toggle(target: Target): void {
    if (!this.#ticked.delete(target.id)) this.add([target]);
  }

  clear(): void {
    this.#ticked.clear();
  }
}

// The user's place in the list, what is ticked there, and the actions that apply to either.
import { MOST_ROWS } from "../api";
import type { Listed } from "../bindings";
import type { Target } from "../memory/actions";
import { toast } from "../state/toast.svelte";
import type { Rows } from "./rows.svelte";
import { Selection } from "./selection.svelte";

export class Cursor {
  index = $state(0);
  readonly selection = new Selection();

  readonly #rows: Rows;
  #id: string | undefined;
  /** Where a range starts, and what was ticked before it, so that the range can shrink again. */
  #anchor: { index: number; before: Target[] } | null = null;
  #ranges = 0;
  #checks = 0;
  #acting = false;

  constructor(rows: Rows) {
    this.#rows = rows;
  }

  get row(): Listed | undefined {
    return this.#rows.at(this.index);
  }

  /** What is ticked or, if nothing is, the memory under the cursor. */
  get targets(): Target[] {
    if (this.selection.size > 0) return this.selection.targets;
    return this.row ? [this.row.memory] : [];
  }

  move(index: number): void {
    this.#anchor = null;
    this.#place(index);
  }

  toggle(index: number): void {
    this.move(index);
    if (this.row) this.selection.toggle(this.row.memory);
  }

  /** Ticks all from where the range began to `index`, or as far as one decision reaches. */
  async extend(index: number): Promise<void> {
    const { index: start, before } = (this.#anchor ??= {
      index: this.index,
      before: this.selection.targets,
    });
    this.#place(Math.max(start - MOST_ROWS + 1, Math.min(index, start + MOST_ROWS - 1)));
    await this.#tick(before, Math.min(start, this.index), Math.max(start, this.index) + 1);
  }

  /**
   * Those that the tab counts, and so none that is only similar in meaning. Of a longer list it
   * ticks the top, and the cursor goes there to show which those are.
   */
  tickAll(): Promise<void> {
    if (this.#rows.length > MOST_ROWS) this.move(0);
    return this.#tick([], 0, this.#rows.exact);
  }

  untick(): void {
    this.#ranges += 1;
    this.#anchor = null;
    this.selection.clear();
  }

  /** For another list, which starts at its top. */
  reset(): void {
    this.untick();
    this.index = 0;
    this.#id = undefined;
  }

  /** For newly read rows: a key must act on the memory that the user chose, wherever it now is. */
  settle(): void {
    const moved = this.#id === undefined ? -1 : this.#rows.indexOf(this.#id);
    if (moved >= 0) this.index = moved;
    else if (this.index > 0 || this.#id !== undefined) this.#place(this.index);
  }

  /** For a change in the vault, which may have taken ticked memories off the list. */
  async checkTicks(): Promise<void> {
    const ids = this.selection.targets.map(({ id }) => id);
    if (ids.length === 0) return;
    const check = (this.#checks += 1);
    await toast.attempt(async () => {
      const listed = await this.#rows.stillListed(ids);
      if (check !== this.#checks) return;
      this.selection.update(ids, listed);
      if (!this.#anchor) return;
      const { targets } = this.selection;
      const { before } = this.#anchor;
      this.#anchor.before = targets.filter(({ id }) => before.some((target) => target.id === id));
    });
  }

  /** Does nothing until the last action shows, so that a double press acts once. */
  async run(work: (targets: Target[]) => Promise<void>): Promise<void> {
    if (this.#acting) return;
    this.#acting = true;
    await toast.attempt(async () => {
      await work(this.targets);
      this.untick();
      await this.#rows.refresh();
    });
    this.#acting = false;
  }

  #place(index: number): void {
    this.index = Math.max(0, Math.min(index, this.#rows.length - 1));
    this.#id = this.row?.memory.id;
  }

  #tick(before: Target[], first: number, end: number): Promise<void> {
    const range = (this.#ranges += 1);
    return toast.attempt(async () => {
      const rows = await this.#rows.range(first, end);
      if (range !== this.#ranges) return;
      this.selection.clear();
      this.selection.add([...before, ...rows.map(({ memory }) => memory)]);
    });
  }
}

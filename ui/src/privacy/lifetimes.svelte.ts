// Lifetimes as they are edited. One that gets shorter erases, so it is saved only once confirmed.
import * as api from "../api";
import type { Lifetimes, Overdue } from "../bindings";
import { changes } from "../state/changes.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";
import { formatCount } from "../text/amounts";

const KINDS = ["message_days", "deleted_days"] as const;
const USUAL_DAYS = [7, 30, 90, 365, 730];

export class LifetimesForm {
  readonly saved = new Query(api.lifetimes);
  readonly checking = new Task();
  readonly saving = new Task();
  /** What the user is being asked to confirm. */
  proposal = $state.raw<{ lifetimes: Lifetimes; overdue: Overdue } | null>(null);
  /** Apart from `saved`, so that a reload neither undoes an edit nor hides another program's. */
  #edits = $state.raw<Partial<Lifetimes>>({});

  get shown(): Lifetimes {
    return { message_days: null, deleted_days: null, ...this.saved.value, ...this.#edits };
  }

  get changed(): boolean {
    const saved = this.saved.value;
    return saved !== undefined && KINDS.some((kind) => this.shown[kind] !== saved[kind]);
  }

  edit(kind: keyof Lifetimes, days: number | null): void {
    this.#edits = { ...this.#edits, [kind]: days };
  }

  discard(): void {
    this.#edits = {};
    this.checking.error = null;
  }

  submit(): Promise<void> {
    return this.checking.run(async () => {
      const lifetimes = this.shown;
      const overdue = await api.overdue(lifetimes);
      const shortens = KINDS.some(
        (kind) => (lifetimes[kind] ?? Infinity) < (this.saved.value?.[kind] ?? Infinity),
      );
      if (shortens || overdue.messages + overdue.memories > 0)
        this.proposal = { lifetimes, overdue };
      else await this.#save(lifetimes);
    });
  }

  confirm(): Promise<void> {
    return this.saving.run(async () => {
      if (this.proposal) await this.#save(this.proposal.lifetimes);
      this.proposal = null;
    });
  }

  withdraw(): void {
    this.proposal = null;
    this.saving.error = null;
  }

  async #save(lifetimes: Lifetimes): Promise<void> {
    await api.setLifetimes(lifetimes);
    await this.saved.refresh();
    this.discard();
    changes.announce();
  }
}

export function formatLifetime(days: number): string {
  return days > 0 && days % 365 === 0 ? formatCount(days / 365, "year") : formatCount(days, "day");
}

/** The usual lifetimes, and the saved one, which the command may have set to any number. */
export function lifetimeOptions(
  saved: number | null,
  none = "Never",
  lead = "After",
): [number | null, string][] {
  const days =
    saved === null || USUAL_DAYS.includes(saved)
      ? USUAL_DAYS
      : [...USUAL_DAYS, saved].sort((a, b) => a - b);
  return [[null, none], ...days.map((n): [number, string] => [n, `${lead} ${formatLifetime(n)}`])];
}

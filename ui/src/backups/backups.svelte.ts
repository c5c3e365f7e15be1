// The vault's automatic backups: how they stand, and the changes that the user makes to them.
import * as api from "../api";
import type { Backup } from "../bindings";
import { changes } from "../state/changes.svelte";
import { onForget } from "../state/page.svelte";
import { Task } from "../state/task.svelte";

class Backups {
  /** The dialog that sets them up is open. */
  editing = $state(false);
  readonly saving = new Task();
  readonly changing = new Task();

  edit(): void {
    this.saving.error = null;
    this.editing = true;
  }

  start(everyDays: number, keep: number, inChosenFolder: boolean): Promise<void> {
    return this.saving.run(async () => {
      await announcing(() => api.startBackups(everyDays, keep, inChosenFolder));
      this.editing = false;
    });
  }

  change(work: () => Promise<unknown>): Promise<void> {
    return this.changing.run(() => announcing(work));
  }

  forget(): void {
    this.editing = false;
    this.changing.error = null;
  }
}

/** Their record lies beside the vault, so no change to it is reported. */
async function announcing(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } finally {
    changes.announce();
  }
}

/** Newest first. Before the erasure, that is all of them. */
export function madeBefore(all: Backup[], erasedAt?: string): Backup[] {
  const end = erasedAt ? Date.parse(erasedAt) : Infinity;
  return all.filter(({ made_at }) => Date.parse(made_at) <= end).reverse();
}

export const backups = new Backups();
onForget(() => backups.forget());

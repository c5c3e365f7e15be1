// Exports and backups, whose outcome must still be there after a visit to another screen.
import { onForget } from "../state/page.svelte";
import { Task } from "../state/task.svelte";

export class Copy {
  readonly saving = new Task();
  path = $state<string | null>(null);

  save(write: () => Promise<string | null>): Promise<void> {
    return this.saving.run(async () => {
      this.path = null;
      this.path = await write();
    });
  }

  /** A file's name can hold words that have since been erased. */
  forget(): void {
    this.path = null;
    this.saving.error = null;
  }
}

export const copies = { exported: new Copy(), backedUp: new Copy() };
onForget(() => {
  copies.exported.forget();
  copies.backedUp.forget();
});

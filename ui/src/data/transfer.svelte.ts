// Exports and imports, whose outcome must still be there after a visit to another screen.
import * as api from "../api";
import type { ImportReport } from "../bindings";
import { changes } from "../state/changes.svelte";
import { Task } from "../state/task.svelte";

class Transfer {
  readonly exporting = new Task();
  readonly importing = new Task();
  exportedTo = $state<string | null>(null);
  report = $state.raw<ImportReport | null>(null);

  export(): Promise<void> {
    return this.exporting.run(async () => {
      this.exportedTo = null;
      this.exportedTo = await api.exportVault();
    });
  }

  import(): Promise<void> {
    return this.importing.run(async () => {
      this.report = null;
      this.report = await api.importFile();
      changes.announce();
    });
  }

  /** A skip's reason or a file's name can hold words that have since been erased. */
  forget(): void {
    this.exportedTo = null;
    this.report = null;
    this.exporting.error = null;
    this.importing.error = null;
  }
}

export const transfer = new Transfer();

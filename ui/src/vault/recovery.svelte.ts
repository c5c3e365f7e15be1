// Restoring a backup and removing everything: the two things that work on a vault that will not open.
import * as api from "../api";
import { toFailure } from "../state/failure";
import { Task } from "../state/task.svelte";
import { vault } from "./vault.svelte";

export class Recovery {
  asking = $state<"restore" | "restored" | "remove" | null>(null);
  backupName = $state("");
  /** Known only once a restore without a passphrase has been refused. */
  backupEncrypted = $state(false);
  readonly choosing = new Task();
  readonly working = new Task();

  chooseBackup(): Promise<void> {
    return this.choosing.run(async () => {
      const name = await api.chooseBackup();
      if (name === null) return;
      this.backupName = name;
      this.asking = "restore";
    });
  }

  restore(passphrase: string): Promise<void> {
    return this.working.run(async () => {
      try {
        await vault.restoreBackup(this.backupEncrypted ? passphrase : null);
        this.asking = "restored";
      } catch (thrown) {
        if (this.backupEncrypted || toFailure(thrown).code !== "locked") throw thrown;
        this.backupEncrypted = true;
      }
    });
  }

  askToRemove(): void {
    this.asking = "remove";
  }

  remove(withModels: boolean): Promise<void> {
    return this.working.run(async () => {
      await vault.removeAll(withModels);
      this.close();
    });
  }

  close(): void {
    this.asking = null;
    this.backupName = "";
    this.backupEncrypted = false;
    this.working.error = null;
  }
}

export const recovery = new Recovery();

// Whether the vault is open, and the way from each of its phases to the next.
import * as api from "../api";
import { chat } from "../chat/chat.svelte";
import { importer } from "../import/importer.svelte";
import { capture } from "../journal/capture.svelte";
import { changes } from "../state/changes.svelte";
import { needsPassphrase, toFailure, type Failure } from "../state/failure";
import { page } from "../state/page.svelte";
import { steps } from "../state/steps.svelte";

type Phase =
  | { kind: "opening" | "open" | "locking" | "locked" }
  | { kind: "failed"; error: Failure }
  | { kind: "removed"; places: string[]; error: Failure | null };

class Vault {
  phase = $state.raw<Phase>({ kind: "opening" });
  encrypted = $state(false);

  /** Never rejects: a failure becomes the phase. */
  async open(): Promise<void> {
    try {
      await changes.watch();
      this.encrypted = await api.isEncrypted();
      this.phase = { kind: "open" };
    } catch (thrown) {
      this.#fail(toFailure(thrown));
    }
  }

  async unlock(passphrase: string): Promise<void> {
    await api.unlock(passphrase);
    // What was read while it was locked ended in errors, which must not flash up.
    page.forget();
    await this.open();
  }

  async lock(): Promise<void> {
    // The screen clears at once, however long running work takes to stop.
    this.phase = { kind: "locking" };
    try {
      await capture.settle();
      await Promise.all([api.lock(), settle()]);
      this.#leave({ kind: "locked" });
    } catch (thrown) {
      this.#fail(toFailure(thrown));
    }
  }

  changePassphrase(old: string | null, next: string | null): Promise<void> {
    return this.#reopening(() => api.changePassphrase(old, next));
  }

  restoreBackup(passphrase: string | null): Promise<void> {
    return this.#reopening(async () => {
      await settle();
      await api.restoreBackup(passphrase);
      page.forget();
    });
  }

  removeAll(withModels: boolean): Promise<void> {
    return this.#reopening(async () => {
      await settle();
      const [places, error] = await api.removeAll(withModels);
      this.#leave({ kind: "removed", places, error });
    });
  }

  /** For work that closes the vault, which stops its worker and drops its undos even if the work fails. */
  async #reopening(work: () => Promise<unknown>): Promise<void> {
    steps.clear();
    try {
      await work();
    } finally {
      if (this.phase.kind !== "removed") await this.open();
    }
  }

  #fail(error: Failure): void {
    this.#leave(needsPassphrase(error) ? { kind: "locked" } : { kind: "failed", error });
  }

  #leave(phase: Phase): void {
    this.phase = phase;
    page.forget();
  }
}

/** Work that ended after the page had forgotten would put its words back. */
export function settle(): Promise<unknown> {
  return Promise.all([chat.settle(), importer.settle(), capture.settle()]);
}

export const vault = new Vault();

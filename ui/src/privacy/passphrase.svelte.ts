// One change to the passphrase, as it is typed: what it asks for, and when it may be sent.
import * as api from "../api";
import { Task } from "../state/task.svelte";
import { vault } from "../vault/vault.svelte";

/** `keep` puts the present passphrase in the keyring. */
export type Intent = "set" | "change" | "remove" | "keep";

export class PassphraseForm {
  old = $state("");
  next = $state("");
  again = $state("");
  readonly sending = new Task();
  readonly intent: Intent;
  #submitted = $state(false);

  constructor(intent: Intent) {
    this.intent = intent;
  }

  get asksOld(): boolean {
    return this.intent !== "set";
  }

  get asksNext(): boolean {
    return this.intent === "set" || this.intent === "change";
  }

  /** Until it is submitted, not while the second may still become the first. */
  get differs(): boolean {
    return this.#submitted ? this.next !== this.again : !this.next.startsWith(this.again);
  }

  get ready(): boolean {
    const hasNext = this.next !== "" && this.again !== "" && !this.differs;
    return (!this.asksOld || this.old !== "") && (!this.asksNext || hasNext);
  }

  /** Resolves to whether it was done. */
  async send(): Promise<boolean> {
    this.#submitted = true;
    if (!this.ready || this.sending.running) return false;
    await this.sending.run(() =>
      this.intent === "keep"
        ? api.keepInKeyring(this.old)
        : vault.changePassphrase(this.asksOld ? this.old : null, this.asksNext ? this.next : null),
    );
    return this.sending.error === null;
  }
}

// Quick capture: a small box for one thought, which becomes an entry in the journal.
import * as api from "../api";
import { changes } from "../state/changes.svelte";
import { toFailure, type Failure } from "../state/failure";
import { navigation } from "../state/navigation.svelte";
import { onForget } from "../state/page.svelte";
import { Task } from "../state/task.svelte";
import { toast } from "../state/toast.svelte";
import { draft } from "./draft.svelte";

/** `KEYS` in `capture_keys.rs` names the same. */
export const ANYWHERE_KEYS = "Mod+Alt+J";

const TO_JOURNAL = { label: "Open the journal", take: async () => navigation.go("journal") };

class Capture {
  /** While the vault is locked, the box waits for it to open. */
  isWanted = $state(false);
  text = $state("");
  /** Why the keys do not work in other programs. */
  refusal = $state.raw<Failure | null>(null);
  readonly saving = new Task();

  open(): void {
    this.saving.error = null;
    this.isWanted = true;
  }

  save(): Promise<void> {
    return this.#end("Saved in your journal", api.captureThought);
  }

  /** What was typed is not lost: it joins the journal's draft. */
  async close(): Promise<void> {
    if (this.saving.running || !this.isWanted) return;
    await this.#end("Kept in the journal’s draft", (text) => draft.append(text));
    // The box has gone by now. It has the words again when it is next opened.
    const { error } = this.saving;
    this.isWanted = false;
    if (error) await toast.attempt(() => Promise.reject(error));
  }

  /** Puts every unsaved word in the vault, before that closes. Never rejects. */
  async settle(): Promise<void> {
    await this.close();
    await draft.save();
  }

  async listen(held: boolean): Promise<void> {
    try {
      await api.holdCaptureKeys(held, () => this.open());
      this.refusal = null;
    } catch (thrown) {
      this.refusal = toFailure(thrown);
    }
  }

  #end(outcome: string, keep: (text: string) => Promise<unknown>): Promise<void> {
    return this.saving.run(async () => {
      if (this.text.trim() !== "") {
        await keep(this.text.trim());
        changes.announce();
        toast.show(outcome, undefined, navigation.screen === "journal" ? undefined : TO_JOURNAL);
      }
      [this.text, this.isWanted] = ["", false];
    });
  }
}

export const capture = new Capture();
onForget(() => (capture.text = ""));

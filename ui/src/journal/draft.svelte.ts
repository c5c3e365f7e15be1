// The entry that is being written. The vault keeps it, so that it outlasts a lock, a quit and a change of profile.
import * as api from "../api";
import { changes } from "../state/changes.svelte";
import { toFailure, type Failure } from "../state/failure";
import { onForget } from "../state/page.svelte";

const PAUSE_MS = 600;

export class Draft {
  /** `undefined` until the vault's has been read, so that typing cannot overwrite that. */
  text = $state<string | undefined>();
  error = $state.raw<Failure | null>(null);
  isUnsaved = $state(false);
  /** As the vault has it: trimmed and masked. */
  #stored: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #generation = 0;

  type(text: string): void {
    this.text = text;
    this.isUnsaved = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save(), PAUSE_MS);
  }

  /** Takes the vault's if that has changed, as after an erasure. Never rejects. */
  refresh(): Promise<void> {
    return this.#noting(this.#inTurn((isCurrent) => this.#read(isCurrent)));
  }

  /** Never rejects. After a failure the text is still here, and is saved with the next change. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    return this.#noting(this.#inTurn((isCurrent) => this.#write(isCurrent)));
  }

  /** Adds a paragraph. */
  append(words: string): Promise<void> {
    return this.#inTurn(async (isCurrent) => {
      await this.#read(isCurrent);
      if (!isCurrent()) return;
      this.type([this.text?.trimEnd(), words].filter(Boolean).join("\n\n"));
      await this.#write(isCurrent);
    });
  }

  /** Makes it an entry. */
  finish(): Promise<void> {
    return this.#inTurn(async (isCurrent) => {
      await api.writeEntry(this.text ?? "");
      if (!isCurrent()) return;
      [this.text, this.#stored, this.isUnsaved, this.error] = ["", "", false, null];
      changes.announce();
    });
  }

  forget(): void {
    clearTimeout(this.#timer);
    this.#generation += 1;
    [this.text, this.#stored, this.isUnsaved, this.error] = [undefined, undefined, false, null];
  }

  async #read(isCurrent: () => boolean): Promise<void> {
    const stored = await api.journalDraft();
    if (!isCurrent() || this.isUnsaved) return;
    if (stored !== this.#stored) this.text = this.#stored = stored;
    this.error = null;
  }

  async #write(isCurrent: () => boolean): Promise<void> {
    const { text } = this;
    if (!this.isUnsaved || text === undefined) return;
    const stored = await api.keepDraft(text);
    if (!isCurrent()) return;
    [this.#stored, this.isUnsaved, this.error] = [stored, this.text !== text, null];
  }

  /** One call at a time, so that a late save cannot bring back a draft that has become an entry. */
  #inTurn(work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const generation = this.#generation;
    const isCurrent = () => generation === this.#generation;
    const done = this.#last.then(() => (isCurrent() ? work(isCurrent) : undefined));
    this.#last = Promise.allSettled([done]);
    return done;
  }

  async #noting(work: Promise<void>): Promise<void> {
    const generation = this.#generation;
    try {
      await work;
    } catch (thrown) {
      if (generation === this.#generation) this.error = toFailure(thrown);
    }
  }
}

export const draft = new Draft();
onForget(() => draft.forget());

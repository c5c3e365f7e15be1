// An erasure from preview to receipt, after which the window itself holds none of the words.
import * as api from "../api";
import type { ErasurePreview, ErasureTarget, Receipt } from "../bindings";
import { chat } from "../chat/chat.svelte";
import { unsavedWords } from "../chat/unsaved.svelte";
import { onForget, page } from "../state/page.svelte";
import { profiles } from "../state/profiles.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";

interface Particulars {
  /** Of the entity that is erased by its id. */
  name?: string;
  /** Keeps an erasure of everything to the current profile. */
  profileOnly?: boolean;
}

/** A preview, with the ticks that it took into account. */
type Foreseen = ErasurePreview & { also: string[]; meant: string[] };

class Erasure {
  target = $state.raw<ErasureTarget | null>(null);
  particulars = $state.raw<Particulars>({});
  /** The related conversations that the user has ticked. */
  also = $state.raw<string[]>([]);
  /** The messages in which the user has said that a shared name is the one to erase. */
  meant = $state.raw<string[]>([]);
  forbidsName = $state(false);
  receipt = $state.raw<Receipt | null>(null);
  /** The profile that the window is in now, if the erasure took the one that it was in. */
  movedTo = $state<string | null>(null);
  readonly preview = new Query(() => this.#readPreview());
  readonly erasing = new Task();

  get open(): boolean {
    return this.target !== null || this.receipt !== null;
  }

  /** Nothing is erased that the preview has not shown, so a tick has to wait for the next one. */
  get ready(): boolean {
    const shown = this.preview.value;
    return shown?.also === this.also && shown.meant === this.meant;
  }

  get name(): string | null {
    return this.target?.kind === "entity" ? this.target.value : (this.particulars.name ?? null);
  }

  /** What the window would lose of the words that only it holds. */
  get loss(): string {
    const { target } = this;
    if (target && !namesWords(target))
      return unsavedWords(({ id }) => target.kind === "conversation" && id === target.value);
    return unsavedWords();
  }

  begin(target: ErasureTarget, particulars: Particulars = {}): void {
    this.#aim(target, particulars);
  }

  tick(conversations: string[]): void {
    this.also = conversations;
    void this.preview.restart();
  }

  mean(messages: string[]): void {
    this.meant = messages;
    void this.preview.restart();
  }

  /** Without the ticks, as a conversation that has gone meanwhile may be what failed. */
  startOver(): void {
    this.#aim(this.target, this.particulars);
  }

  close(): void {
    this.#aim(null);
  }

  async confirm(): Promise<void> {
    const { target, name } = this;
    const shown = this.preview.value;
    if (target === null || !shown || shown.matches_nothing || !this.ready) return;
    const options = { ...this.#options(), plan: shown.plan };
    await this.erasing.run(async () => {
      // A running reply may have been given these words, and would write them again.
      await chat.settle();
      // First, while the engine still knows the name's aliases.
      if (this.forbidsName && name !== null) await api.forbid(name);
      const profile = profiles.current;
      const receipt = await api.erase(target, options);
      this.#aim(null);
      const erased = target.kind === "conversation" ? target.value : null;
      if (namesWords(target)) page.forget();
      else chat.sparingDrafts(erased, () => page.forget());
      this.receipt = receipt;
      await profiles.chosen.refresh();
      if (profiles.current !== profile) this.movedTo = profiles.current ?? null;
    });
    if (this.erasing.error?.code === "preview_outdated") await this.preview.reset();
  }

  #aim(target: ErasureTarget | null, particulars: Particulars = {}): void {
    this.target = target;
    this.particulars = particulars;
    this.also = [];
    this.meant = [];
    this.forbidsName = false;
    this.receipt = null;
    this.movedTo = null;
    this.erasing.error = null;
    void this.preview.reset();
  }

  #options(): api.ErasureOptions {
    return {
      also: this.also,
      meant: this.meant,
      profileOnly: this.particulars.profileOnly ?? false,
    };
  }

  async #readPreview(): Promise<Foreseen | null> {
    const { target, also, meant } = this;
    return target && { ...(await api.previewErasure(target, this.#options())), also, meant };
  }
}

/** Any draft may hold such words. An erasure of a conversation or an import is of that alone. */
function namesWords({ kind }: ErasureTarget): boolean {
  return kind !== "conversation" && kind !== "import";
}

export const erasure = new Erasure();
onForget(() => erasure.close());

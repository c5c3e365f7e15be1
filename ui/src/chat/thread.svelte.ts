// What belongs to one chat and to no other: its draft, its use of memories, and its reply in progress.
import type { Attached } from "../api";
import type { Memory, Message } from "../bindings";
import { Task } from "../state/task.svelte";

/** A message and its reply so far, shown until the vault's copy of both has been read. */
export interface Exchange {
  /** How many turns, or private exchanges, come before it. The vault gains its message early. */
  position: number;
  /** `null` where a stored message is answered again. */
  text: string | null;
  /** Each has its description once the model has given that. */
  photos: { name: string | null; description?: string }[];
  reply: string;
  /** Another chat's reply has to end first. */
  waiting: boolean;
  /** What the reply is given has yet to be found. */
  recalling: boolean;
  /** What a slow answer is waiting for. */
  step?: string;
  stopped: boolean;
  used: Memory[];
  excerpted: Message[];
  offered: Memory[];
}

export class Thread {
  /** A new conversation gets one during its first reply, and a private chat never does. */
  id = $state<string | null>(null);
  readonly isPrivate: boolean;
  readonly sending = new Task();
  readonly stopping = new Task();
  draft = $state("");
  photos = $state.raw<Attached[]>([]);
  useMemory = $state(true);
  exchange = $state<Exchange | null>(null);
  /** Answering again was stopped, so the reply before it is still the one shown. */
  keptEarlier = $state(false);
  /** Settles once its latest reply has ended. */
  done = Promise.resolve();

  constructor(id: string | null, isPrivate = false) {
    this.id = id;
    this.isPrivate = isPrivate;
  }

  get hasDraft(): boolean {
    return this.draft.trim() !== "" || this.photos.length > 0;
  }

  /** It has words that the vault does not. A message that waits its turn has not been stored yet. */
  get hasUnsent(): boolean {
    return this.hasDraft || (this.exchange?.waiting === true && this.exchange.text !== null);
  }

  attach(photos: Attached[]): void {
    this.photos = [...this.photos, ...photos];
  }

  /** They are no longer its own. */
  takePhotos(): Attached[] {
    const { photos } = this;
    this.photos = [];
    return photos;
  }

  /** Ahead of anything that was typed since. */
  putBack(typed: string): void {
    this.draft = [typed, this.draft].filter(Boolean).join("\n");
  }
}

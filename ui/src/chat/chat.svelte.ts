// The chats that have been opened and their replies in progress, which outlive a visit to another screen.
import * as api from "../api";
import type { ChatEvent, Reply, Turn } from "../bindings";
import { changes } from "../state/changes.svelte";
import { toFailure } from "../state/failure";
import { onForget } from "../state/page.svelte";
import { Query } from "../state/query.svelte";
import { toast } from "../state/toast.svelte";
import { Line } from "./line";
import { PrivateChat } from "./private.svelte";
import { Thread, type Exchange } from "./thread.svelte";

/** A message to scroll to, and perhaps some words to mark in it. */
export interface Spot {
  messageId: string;
  quote?: string;
}

type Said = Pick<Exchange, "text" | "photos">;
type Ask = (mode: api.ChatMode, onEvent: (event: ChatEvent) => void) => Promise<Reply>;

export class Chat {
  readonly transcript = new Query(() => this.#readTranscript());
  readonly private = new PrivateChat();
  spot = $state.raw<Spot | null>(null);
  /** Moves whenever the user opens a chat, even the one that was open. */
  openings = $state(0);
  #saved = $state.raw<Thread[]>([]);
  /** `null` while the private chat is open. */
  #open = $state.raw<Thread | null>(null);
  readonly #line = new Line<Thread>();

  constructor() {
    this.#open = this.#threadOf(null);
  }

  /** The open one. */
  get thread(): Thread {
    return this.#open ?? this.private.thread;
  }

  get threads(): Thread[] {
    return [...this.#saved, this.private.thread];
  }

  get conversationId(): string | null {
    return this.thread.id;
  }

  get isPrivate(): boolean {
    return this.thread.isPrivate;
  }

  get draft(): string {
    return this.thread.draft;
  }

  set draft(text: string) {
    this.thread.draft = text;
  }

  get exchange(): Exchange | null {
    return this.thread.exchange;
  }

  get turns(): Turn[] {
    return (this.transcript.value ?? []).slice(0, this.exchange?.position);
  }

  /** What is on screen and not in the vault: a private chat, and the exchange in progress. */
  get exchanges(): Exchange[] {
    const past = this.isPrivate ? this.private.exchanges.slice(0, this.exchange?.position) : [];
    return this.exchange ? [...past, this.exchange] : past;
  }

  get isNew(): boolean {
    return this.conversationId === null && this.exchanges.length === 0;
  }

  get canSend(): boolean {
    const positionKnown = this.conversationId === null || this.transcript.value !== undefined;
    return positionKnown && !this.thread.sending.running && this.thread.hasDraft;
  }

  get canRetry(): boolean {
    return !this.thread.sending.running && this.#lastAsked() >= 0;
  }

  open(conversationId: string | null, spot: Spot | null = null): void {
    this.#show(this.#threadOf(conversationId), spot);
  }

  openPrivate(): void {
    this.#show(null, null);
  }

  /** Switches a chat that has not begun. What was typed goes along into the private chat, but never out of it. */
  togglePrivate(): void {
    if (this.isPrivate) return this.open(null);
    this.private.thread.putBack(this.draft);
    this.private.thread.attach(this.thread.takePhotos());
    this.private.thread.useMemory = this.thread.useMemory;
    this.draft = "";
    this.openPrivate();
  }

  /** An empty one takes its place. */
  async discardPrivate(): Promise<void> {
    await this.#stopPrivate();
    await this.private.end();
  }

  async endPrivate(): Promise<void> {
    await this.#stopPrivate();
    // At once, or what is sent while the engine ends it would go to an empty private chat, and then out of view.
    if (this.isPrivate) this.open(null);
    await this.private.end();
  }

  send(): Promise<void> {
    return this.canSend ? this.#run((thread) => this.#send(thread)) : this.thread.done;
  }

  /** Answers the last message again. */
  retry(): Promise<void> {
    return this.canRetry ? this.#run((thread) => this.#retry(thread)) : this.thread.done;
  }

  /** That of the open chat, and no other. */
  stop(): Promise<void> {
    const { thread } = this;
    return thread.stopping.run(() => this.#interrupt(thread));
  }

  /** Stops every reply, and waits until they have ended. */
  async settle(): Promise<void> {
    const { threads } = this;
    await Promise.all(threads.map((thread) => this.#interrupt(thread)));
    await Promise.all(threads.map((thread) => thread.done));
  }

  /** For an erasure that names no words, after which the drafts of other conversations may stay. */
  sparingDrafts(erased: string | null, forget: () => void): void {
    const spared = this.#saved.filter(({ id }) => id === null || id !== erased);
    const drafts = spared.map((thread) => ({ thread, typed: thread.draft, photos: thread.photos }));
    const { draft, photos } = this.private.thread;
    forget();
    for (const kept of [...drafts, { thread: this.private.thread, typed: draft, photos }]) {
      kept.thread.draft = kept.typed;
      kept.thread.photos = kept.photos;
    }
  }

  forget(): void {
    for (const thread of this.#saved) {
      thread.draft = "";
      thread.photos = [];
      thread.sending.error = null;
    }
    this.spot = null;
    this.private.forget();
    void this.transcript.reset();
  }

  /** With no id, the new chat that nothing has been sent in. */
  #threadOf(id: string | null): Thread {
    const known = this.#saved.find((it) => it.id === id && (id !== null || !it.sending.running));
    if (known) return known;
    const thread = new Thread(id);
    this.#saved = [...this.#saved, thread];
    return thread;
  }

  #show(thread: Thread | null, spot: Spot | null): void {
    this.spot = spot;
    this.openings += 1;
    if (thread === this.#open) return;
    // It has been seen.
    this.thread.sending.error = null;
    this.thread.keptEarlier = false;
    this.#open = thread;
    void this.transcript.reset();
  }

  #lastAsked(): number {
    if (this.isPrivate) return this.private.exchanges.length - 1;
    const roles = this.turns.map(({ message }) => message.role);
    // Photos that came with no words have nothing to answer again.
    return roles.lastIndexOf("user") > roles.lastIndexOf("photo") ? roles.lastIndexOf("user") : -1;
  }

  #run(work: (thread: Thread) => Promise<void>): Promise<void> {
    const { thread } = this;
    thread.done = thread.sending.run(() => work(thread)).then(() => this.#report(thread));
    return thread.done;
  }

  /** Going to the chat that failed would send the user's next keystrokes there. */
  #report(thread: Thread): void {
    const { error } = thread.sending;
    if (error && thread !== this.thread) toast.show(`In another chat: ${error.message}`);
  }

  async #stopPrivate(): Promise<void> {
    const { thread } = this.private;
    if (!thread.sending.running) return;
    await this.#interrupt(thread);
    await thread.done;
  }

  async #interrupt(thread: Thread): Promise<void> {
    if (this.#line.served === thread) await api.stopReply();
    else this.#line.withdraw(thread);
  }

  async #send(thread: Thread): Promise<void> {
    const typed = thread.draft;
    const text = typed.trim();
    const position = (thread.isPrivate ? this.private.exchanges : this.turns).length;
    const photos = thread.takePhotos();
    const ids = photos.map(({ id }) => id);
    thread.draft = "";
    try {
      const wasSent = await this.#converse(thread, { text, photos }, position, (mode, onEvent) =>
        api.send(thread.id, text, mode, onEvent, ids),
      );
      if (!wasSent) this.#giveBack(thread, typed, photos);
    } catch (thrown) {
      // A message that the vault has is answered by a retry. Any other goes back to be sent again.
      if (!(await hasTurn(thread.id, position))) this.#giveBack(thread, typed, photos);
      if (toFailure(thrown).code !== "cancelled") throw thrown;
    }
  }

  async #retry(thread: Thread): Promise<void> {
    const last = this.#lastAsked();
    const earlier = thread.isPrivate ? this.private.exchanges[last] : undefined;
    const hadReply = Boolean(earlier?.reply) || this.turns.length > last + 1;
    const position = thread.isPrivate ? last : last + 1;
    const said = { text: earlier?.text ?? null, photos: earlier?.photos ?? [] };
    await this.#converse(thread, said, position, async (mode, onEvent) => {
      const reply = await api.retryReply(thread.id, mode, onEvent);
      thread.keptEarlier = reply.stopped && hadReply;
      return reply;
    });
  }

  /** False if it was stopped while it waited for another chat's reply. */
  async #converse(thread: Thread, { text, photos }: Said, position: number, ask: Ask) {
    const mode = { private: thread.isPrivate, useMemory: thread.useMemory };
    const waiting = !this.#line.enter(thread);
    const given = { recalling: mode.useMemory, used: [], excerpted: [], offered: [] };
    this.spot = null;
    thread.keptEarlier = false;
    thread.exchange = { position, text, photos, reply: "", waiting, stopped: false, ...given };
    const { exchange } = thread;
    if (waiting && !(await this.#line.wait(thread))) {
      thread.exchange = null;
      return false;
    }
    exchange.waiting = false;
    try {
      if (thread.isPrivate) await this.private.prepare();
      const reply = await ask(mode, (event) => this.#receive(thread, exchange, event));
      exchange.offered = reply.offered;
      this.#place(thread, reply.conversation_id);
      if (thread.isPrivate && !thread.keptEarlier)
        this.private.keep({ ...exchange, reply: reply.reply, stopped: reply.stopped });
      return true;
    } catch (thrown) {
      if (thread.id === null && !thread.isPrivate) this.#place(thread, await findUnanswered(text));
      throw thrown;
    } finally {
      this.#line.leave();
      await this.transcript.restart();
      thread.exchange = null;
      changes.announce();
    }
  }

  #giveBack(thread: Thread, typed: string, photos: api.Attached[]): void {
    thread.putBack(typed);
    thread.attach(photos);
    if (!thread.isPrivate) this.#unite(thread);
  }

  #receive(thread: Thread, exchange: Exchange, event: ChatEvent): void {
    // A channel's last events can arrive after its command has answered.
    if (exchange !== thread.exchange) return;
    if (event.kind === "started") {
      exchange.recalling = false;
      exchange.used = event.memories;
      exchange.excerpted = event.excerpts;
      this.#place(thread, event.conversation_id);
    } else if (event.kind === "described") {
      exchange.photos = event.photos.map(({ name, content }) => ({ name, description: content }));
      exchange.step = undefined;
      if (!thread.isPrivate) this.#place(thread, event.photos[0]?.conversation_id ?? null);
    } else if (event.kind === "working") {
      exchange.step = event.step;
    } else {
      exchange.reply += event.text;
    }
  }

  #place(thread: Thread, conversationId: string | null): void {
    if (thread.id !== null || conversationId === null) return;
    thread.id = conversationId;
    this.#unite(thread);
  }

  /** As it gains or loses its id, it may meet a thread that was opened for the same chat, and would hide its draft. */
  #unite(thread: Thread): void {
    const twin = this.#saved.find((it) => it !== thread && it.id === thread.id);
    if (!twin || twin.sending.running) return;
    thread.draft = [thread.draft, twin.draft].filter(Boolean).join("\n");
    thread.attach(twin.photos);
    this.#saved = this.#saved.filter((it) => it !== twin);
    if (this.#open === twin) this.#open = thread;
  }

  async #readTranscript(): Promise<Turn[]> {
    const { thread } = this;
    const { id } = thread;
    await this.private.endIfErased();
    if (id === null) return [];
    const turns = await api.transcript(id).catch((thrown: unknown) => {
      if (toFailure(thrown).code === "not_found") return [];
      throw thrown;
    });
    // It was erased, here or by another process, so the next message starts a new one.
    if (turns.length === 0 && !thread.exchange) {
      thread.id = null;
      this.#unite(thread);
    }
    return turns;
  }
}

async function hasTurn(conversationId: string | null, position: number): Promise<boolean> {
  if (conversationId === null) return false;
  // The reply's own failure is the one to show. In doubt, the text goes back to be sent again.
  return (await api.transcript(conversationId).catch(() => [])).length > position;
}

/** A reply that fails before it starts does not say which new conversation has its message. */
async function findUnanswered(text: string | null): Promise<string | null> {
  try {
    const [newest] = await api.conversations(0, 1);
    if (!newest) return null;
    const [first, reply] = await api.transcript(newest.id);
    return first?.message.content === text && !reply ? newest.id : null;
  } catch {
    // The reply's own failure is the one to show, and the text goes back to be sent again.
    return null;
  }
}

export const chat = new Chat();
onForget(() => chat.forget());

// The open conversation and the reply in progress, which outlive a visit to another screen.
import * as api from "../api";
import type { ChatEvent, Memory, Message, Reply, Turn } from "../bindings";
import { changes } from "../state/changes.svelte";
import { toFailure } from "../state/failure";
import { onForget } from "../state/page.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";
import { PrivateChat } from "./private.svelte";

/** A message and its reply so far, shown until the vault's copy of both has been read. */
export interface Exchange {
  conversationId: string | null;
  isPrivate: boolean;
  /** How many turns, or private exchanges, come before it. The vault gains its message early. */
  position: number;
  /** `null` where a stored message is answered again. */
  text: string | null;
  reply: string;
  /** What the reply is given has yet to be found. */
  recalling: boolean;
  /** What a slow answer is waiting for. */
  step?: string;
  used: Memory[];
  excerpted: Message[];
  offered: Memory[];
}

/** A message to scroll to, and perhaps some words to mark in it. */
export interface Spot {
  messageId: string;
  quote?: string;
}

type Ask = (mode: api.ChatMode, onEvent: (event: ChatEvent) => void) => Promise<Reply>;

export class Chat {
  readonly transcript = new Query(() => this.#readTranscript());
  readonly private = new PrivateChat();
  readonly sending = new Task();
  readonly stopping = new Task();
  conversationId = $state<string | null>(null);
  /** The private chat is the one that is open. It has no id. */
  isPrivate = $state(false);
  useMemory = $state(true);
  spot = $state.raw<Spot | null>(null);
  #draft = $state("");
  #exchange = $state<Exchange | null>(null);
  #sent = Promise.resolve();

  /** The private chat has its own, so that its words cannot be sent into a stored one by mistake. */
  get draft(): string {
    return this.isPrivate ? this.private.draft : this.#draft;
  }

  set draft(text: string) {
    if (this.isPrivate) this.private.draft = text;
    else this.#draft = text;
  }

  /** The exchange in progress, if it belongs to the open conversation. */
  get exchange(): Exchange | null {
    return this.#exchange && this.#shows(this.#exchange) ? this.#exchange : null;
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

  get hasPrivate(): boolean {
    return this.private.exchanges.length > 0 || this.#exchange?.isPrivate === true;
  }

  get canSend(): boolean {
    const positionKnown = this.conversationId === null || this.transcript.value !== undefined;
    return positionKnown && !this.sending.running && this.draft.trim() !== "";
  }

  get canRetry(): boolean {
    return !this.sending.running && this.#lastAsked() >= 0;
  }

  open(conversationId: string | null, spot: Spot | null = null): void {
    this.spot = spot;
    this.#show(conversationId, false);
  }

  openPrivate(): void {
    this.spot = null;
    this.#show(null, true);
  }

  /** Switches a chat that has not begun, and takes along what was typed. */
  togglePrivate(): void {
    const typed = this.draft;
    this.draft = "";
    this.#show(null, !this.isPrivate);
    this.#putBack(typed);
  }

  async endPrivate(): Promise<void> {
    if (this.#exchange?.isPrivate) await this.settle();
    await this.private.end();
    if (this.isPrivate) this.open(null);
  }

  send(): Promise<void> {
    if (this.canSend) this.#sent = this.sending.run(() => this.#send());
    return this.#sent;
  }

  /** Answers the last message again. */
  retry(): Promise<void> {
    if (this.canRetry) this.#sent = this.sending.run(() => this.#retry());
    return this.#sent;
  }

  stop(): Promise<void> {
    return this.stopping.run(api.stopReply);
  }

  /** Stops the reply, if one is running, and waits until it has ended. */
  async settle(): Promise<void> {
    if (this.sending.running) await api.stopReply();
    await this.#sent;
  }

  forget(): void {
    this.#draft = "";
    this.spot = null;
    this.sending.error = null;
    this.private.forget();
    void this.transcript.reset();
  }

  #show(conversationId: string | null, isPrivate: boolean): void {
    if (this.#shows({ conversationId, isPrivate })) return;
    this.conversationId = conversationId;
    this.isPrivate = isPrivate;
    this.sending.error = null;
    void this.transcript.reset();
  }

  #shows({ conversationId, isPrivate }: Pick<Exchange, "conversationId" | "isPrivate">): boolean {
    return conversationId === this.conversationId && isPrivate === this.isPrivate;
  }

  #lastAsked(): number {
    if (this.isPrivate) return this.private.exchanges.length - 1;
    return this.turns.map(({ message }) => message.role).lastIndexOf("user");
  }

  async #send(): Promise<void> {
    const typed = this.draft;
    const text = typed.trim();
    const before = this.isPrivate ? this.private.exchanges : this.turns;
    const exchange = this.#begin(text, before.length);
    this.draft = "";
    try {
      await this.#converse(exchange, (mode, onEvent) =>
        api.send(exchange.conversationId, text, mode, onEvent),
      );
    } catch (thrown) {
      // A message that the vault has is answered by a retry. Any other goes back to be sent again.
      if (this.turns.length <= exchange.position) this.#putBack(typed);
      if (toFailure(thrown).code !== "cancelled") throw thrown;
    }
  }

  #retry(): Promise<void> {
    const last = this.#lastAsked();
    const exchange = this.isPrivate
      ? this.#begin(this.private.exchanges[last]?.text ?? null, last)
      : this.#begin(null, last + 1);
    return this.#converse(exchange, (mode, onEvent) =>
      api.retryReply(exchange.conversationId, mode, onEvent),
    );
  }

  #begin(text: string | null, position: number): Exchange {
    const { conversationId, isPrivate } = this;
    const given = { recalling: this.useMemory, used: [], excerpted: [], offered: [] };
    this.spot = null;
    this.#exchange = { conversationId, isPrivate, position, text, reply: "", ...given };
    return this.#exchange;
  }

  async #converse(exchange: Exchange, ask: Ask): Promise<void> {
    const mode = { private: exchange.isPrivate, useMemory: this.useMemory };
    try {
      if (exchange.isPrivate) await this.private.prepare();
      const reply = await ask(mode, (event) => this.#receive(exchange, event));
      exchange.offered = reply.offered;
      this.#place(exchange, reply.conversation_id);
      if (exchange.isPrivate) this.private.keep({ ...exchange, reply: reply.reply });
    } catch (thrown) {
      if (exchange.conversationId === null && !exchange.isPrivate)
        this.#place(exchange, await findUnanswered(exchange.text));
      // The failure is shown where it happened.
      this.#show(exchange.conversationId, exchange.isPrivate);
      throw thrown;
    } finally {
      await this.transcript.restart();
      this.#exchange = null;
      changes.announce();
    }
  }

  /** Ahead of anything that was typed since. */
  #putBack(typed: string): void {
    this.draft = [typed, this.draft].filter(Boolean).join("\n");
  }

  #receive(exchange: Exchange, event: ChatEvent): void {
    // A channel's last events can arrive after its command has answered.
    if (exchange !== this.#exchange) return;
    if (event.kind === "started") {
      exchange.recalling = false;
      exchange.used = event.memories;
      exchange.excerpted = event.excerpts;
      this.#place(exchange, event.conversation_id);
    } else if (event.kind === "working") {
      exchange.step = event.step;
    } else {
      exchange.reply += event.text;
    }
  }

  /** A new conversation gets its id from the engine, during its first reply. */
  #place(exchange: Exchange, conversationId: string | null): void {
    if (exchange.conversationId !== null) return;
    if (this.#shows(exchange)) this.conversationId = conversationId;
    exchange.conversationId = conversationId;
  }

  async #readTranscript(): Promise<Turn[]> {
    const id = this.conversationId;
    await this.private.endIfErased();
    if (id === null) return [];
    const turns = await api.transcript(id).catch((thrown: unknown) => {
      if (toFailure(thrown).code === "not_found") return [];
      throw thrown;
    });
    // It was erased, here or by another process, so the next message starts a new one.
    if (turns.length === 0 && id === this.conversationId && !this.exchange)
      this.conversationId = null;
    return turns;
  }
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

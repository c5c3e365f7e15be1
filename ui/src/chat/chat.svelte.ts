// The open conversation and the reply in progress, which outlive a visit to another screen.
import * as api from "../api";
import type { ChatEvent, Memory, Message, Turn } from "../bindings";
import { toFailure } from "../state/failure";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";

/** A message and its reply so far, shown until the vault's copy of both has been read. */
export interface Exchange {
  conversationId: string | null;
  /** How many turns came before it. The vault gains its message while the reply still runs. */
  position: number;
  text: string;
  reply: string;
  used: Memory[];
  excerpted: Message[];
  offered: Memory[];
}

export class Chat {
  readonly conversations = new Query(api.conversations);
  readonly transcript = new Query(() => this.#readTranscript());
  readonly sending = new Task();
  readonly stopping = new Task();
  conversationId = $state<string | null>(null);
  draft = $state("");
  /** The model loads for the first reply, which makes that one slow. */
  modelLoaded = $state(false);
  #exchange = $state<Exchange | null>(null);
  #sent = Promise.resolve();

  /** The exchange in progress, if it belongs to the open conversation. */
  get exchange(): Exchange | null {
    return this.#exchange?.conversationId === this.conversationId ? this.#exchange : null;
  }

  get turns(): Turn[] {
    return (this.transcript.value ?? []).slice(0, this.exchange?.position);
  }

  get canSend(): boolean {
    const positionKnown = this.conversationId === null || this.transcript.value !== undefined;
    return positionKnown && !this.sending.running && this.draft.trim() !== "";
  }

  open(conversationId: string | null): void {
    if (conversationId === this.conversationId) return;
    this.conversationId = conversationId;
    this.sending.error = null;
    void this.transcript.reset();
  }

  send(): Promise<void> {
    if (this.canSend) this.#sent = this.sending.run(() => this.#converse());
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
    this.draft = "";
    this.sending.error = null;
    void this.transcript.reset();
    void this.conversations.reset();
  }

  async #converse(): Promise<void> {
    const typed = this.draft;
    this.#exchange = {
      conversationId: this.conversationId,
      position: this.turns.length,
      text: typed.trim(),
      reply: "",
      used: [],
      excerpted: [],
      offered: [],
    };
    const exchange = this.#exchange;
    this.draft = "";
    try {
      const reply = await api.send(exchange.conversationId, exchange.text, (event) =>
        this.#receive(exchange, event),
      );
      exchange.offered = reply.offered;
      this.#place(exchange, reply.conversation_id);
    } catch (thrown) {
      // The text goes back where it was typed, ahead of anything typed since.
      this.open(exchange.conversationId);
      this.draft = this.draft === "" ? typed : `${typed}\n${this.draft}`;
      if (toFailure(thrown).code !== "cancelled") throw thrown;
    } finally {
      await Promise.all([this.transcript.restart(), this.conversations.refresh()]);
      this.#exchange = null;
    }
  }

  #receive(exchange: Exchange, event: ChatEvent): void {
    // A channel's last events can arrive after its command has answered.
    if (exchange !== this.#exchange) return;
    if (event.kind === "started") {
      exchange.used = event.memories;
      exchange.excerpted = event.excerpts;
      this.#place(exchange, event.conversation_id);
    } else {
      exchange.reply += event.text;
      this.modelLoaded = true;
    }
  }

  /** A new conversation gets its id from the engine, during its first reply. */
  #place(exchange: Exchange, conversationId: string | null): void {
    if (exchange.conversationId !== null) return;
    if (this.conversationId === null) this.conversationId = conversationId;
    exchange.conversationId = conversationId;
  }

  async #readTranscript(): Promise<Turn[]> {
    const id = this.conversationId;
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

export const chat = new Chat();

// The private chat. The vault has no copy of it, so the page keeps what it shows.
import * as api from "../api";
import { toast } from "../state/toast.svelte";
import { Thread, type Exchange } from "./thread.svelte";

export class PrivateChat {
  exchanges = $state.raw<Exchange[]>([]);
  thread = $state.raw(new Thread(null, true));
  /** The newest receipt when it began. */
  #receipt: string | undefined;

  get hasBegun(): boolean {
    return this.exchanges.length > 0 || this.thread.exchange !== null;
  }

  get hasWords(): boolean {
    return this.hasBegun || this.thread.hasDraft;
  }

  /** Before each message. A first one must not follow turns that the page no longer shows. */
  async prepare(): Promise<void> {
    if (this.exchanges.length > 0) return;
    await api.endPrivateChat();
    this.#receipt = await newestReceipt();
  }

  /** In place of the exchange that it answers again, if any. */
  keep(exchange: Exchange): void {
    this.exchanges = [...this.exchanges.slice(0, exchange.position), exchange];
  }

  /** Its replies may repeat what another process has just erased. Its draft is the user's own, and stays. */
  async endIfErased(): Promise<void> {
    if (this.exchanges.length === 0 || (await newestReceipt()) === this.#receipt) return;
    this.exchanges = [];
    await api.endPrivateChat();
    toast.show("Something was erased, so the private chat was cleared");
  }

  async end(): Promise<void> {
    this.forget();
    await api.endPrivateChat();
  }

  forget(): void {
    this.exchanges = [];
    this.thread = new Thread(null, true);
  }
}

async function newestReceipt(): Promise<string | undefined> {
  return (await api.receipts())[0]?.id;
}

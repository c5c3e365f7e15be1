// The list of conversations, read from the newest as far as it has been scrolled.
import * as api from "../api";
import type { Conversation } from "../bindings";
import { Query } from "../state/query.svelte";

const PAGE = 60;

export class Conversations {
  readonly list = new Query(() => this.#read());
  #wanted = PAGE;

  showMore(): Promise<void> {
    this.#wanted = (this.list.value?.rows.length ?? 0) + PAGE;
    return this.list.refresh();
  }

  async #read(): Promise<{ rows: Conversation[]; more: boolean }> {
    const wanted = this.#wanted;
    let rows: Conversation[] = [];
    // One more than is shown tells whether there are more.
    while (rows.length <= wanted) {
      const limit = Math.min(api.MOST_ROWS, wanted + 1 - rows.length);
      const page = await api.conversations(rows.length, limit);
      rows = rows.concat(page);
      if (page.length < limit) break;
    }
    // A conversation that begins between two pages moves another into both.
    return { rows: withoutRepeats(rows.slice(0, wanted)), more: rows.length > wanted };
  }
}

function withoutRepeats(rows: Conversation[]): Conversation[] {
  return Object.values(Object.fromEntries(rows.map((row) => [row.id, row])));
}

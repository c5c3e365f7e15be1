// Search as you type: waits for a pause, and ignores the answers to earlier queries.
import * as api from "../api";
import type { Memory } from "../bindings";
import { Query } from "../state/query.svelte";

export const PAUSE_MS = 200;

export class Search {
  /** What was asked at the last pause. Empty when nothing is being searched for. */
  query = $state("");
  readonly results = new Query(() => this.#read());
  #text = $state("");
  #answered = $state("");
  #pause: ReturnType<typeof setTimeout> | undefined;

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.#text = text;
    clearTimeout(this.#pause);
    const query = text.trim();
    if (query === "") void this.#ask(query);
    else this.#pause = setTimeout(() => void this.#ask(query), PAUSE_MS);
  }

  get pending(): boolean {
    const query = this.#text.trim();
    return query !== "" && query !== this.#answered;
  }

  async #ask(query: string): Promise<void> {
    this.query = query;
    await (query === "" ? this.results.reset() : this.results.restart());
    if (query === this.query) this.#answered = query;
  }

  async #read(): Promise<Memory[] | null> {
    return this.query === "" ? null : api.searchMemories(this.query);
  }
}

// Reloads what is on screen whenever the vault changes, whichever process changed it.
import * as api from "../api";
import { Query } from "./query.svelte";

/** An import changes the vault many times a second; the screen need not keep that pace. */
const GATHER_MS = 150;

class Changes {
  count = $state(0);
  #gathering = false;

  async watch(): Promise<void> {
    await api.watch(() => this.#gather());
    this.announce();
  }

  /** Also called after the window's own writes, so that they show without the wait. */
  announce(): void {
    this.count += 1;
  }

  #gather(): void {
    if (this.#gathering) return;
    this.#gathering = true;
    setTimeout(() => {
      this.#gathering = false;
      this.announce();
    }, GATHER_MS);
  }
}

export const changes = new Changes();

/** Keeps a query fresh, from the opening of the vault until the calling component goes. */
export function follow<T>(query: Query<T>): Query<T> {
  $effect(() => {
    if (changes.count > 0) void query.refresh();
  });
  return query;
}

export function live<T>(read: () => Promise<T>): Query<T> {
  return follow(new Query(read));
}

// What the Memories screen is asked to show. It lasts while the user looks at other screens.
import type { Category, Narrowing, Order, Origin, State, StateCounts } from "../bindings";
import { onForget } from "../state/page.svelte";
import type { Dates } from "./dates";

export type Tab = "believed" | "expired" | Exclude<State, Trust>;
type Trust = "unreviewed" | "confirmed";

export class Filters {
  text = $state("");
  tab = $state<Tab>("believed");
  /** Narrows only the believed. */
  trust = $state<Trust | null>(null);
  category = $state<Category | null>(null);
  /** An id, not a name: another process may erase the name. */
  entity = $state<string | null>(null);
  origin = $state<Origin | null>(null);
  dates = $state.raw<Dates | null>(null);
  order = $state<Order>("mentioned");

  get narrowing(): Narrowing {
    return {
      words: this.text.trim(),
      states: this.#states(),
      expired: this.tab === "expired",
      category: this.category,
      entity: this.entity,
      origin: this.origin,
      since: this.dates?.since ?? null,
      until: this.dates?.until ?? null,
    };
  }

  /** How many are set, apart from the search and the tab. */
  get count(): number {
    const trust = this.tab === "believed" && this.trust;
    return [trust, this.category, this.entity, this.origin, this.dates].filter(Boolean).length;
  }

  get narrowed(): boolean {
    return this.text !== "" || this.count > 0;
  }

  /** What the Believed tab lists. */
  believed({ unreviewed, confirmed }: StateCounts): number {
    return this.trust ? { unreviewed, confirmed }[this.trust] : unreviewed + confirmed;
  }

  clear(): void {
    this.text = "";
    this.trust = this.category = this.entity = this.origin = this.dates = null;
  }

  reset(): void {
    this.clear();
    this.tab = "believed";
  }

  #states(): State[] {
    if (this.tab === "expired") return ["unreviewed", "confirmed"];
    if (this.tab !== "believed") return [this.tab];
    return this.trust ? [this.trust] : ["unreviewed", "confirmed"];
  }
}

export const filters = new Filters();
onForget(() => filters.reset());

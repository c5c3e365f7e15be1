// What the Timeline is asked to show. It lasts while the user looks at other screens.
import type { Category, Clock } from "../bindings";
import type { Day } from "../calendar/days";
import { onForget } from "../state/page.svelte";
import type { Reach } from "./axis";

class View {
  clock = $state<Clock>("true");
  category = $state<Category | null>(null);
  words = $state("");
  /** Until the user chooses, it is fitted to the facts on each visit. */
  reach = $state<Reach>();
  /** `null` is today, whichever day that has become. */
  day = $state<Day | null>(null);
  /** The axis reaches as far as a day that was typed. */
  typed = $state<Day | null>(null);

  reset(): void {
    this.clock = "true";
    this.words = "";
    this.reach = undefined;
    this.category = this.day = this.typed = null;
  }
}

export const view = new View();
onForget(() => view.reset());

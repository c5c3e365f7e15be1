// Whose memories the window shows, and who else has some.
import * as api from "../api";
import { onForget } from "./page.svelte";
import { Query } from "./query.svelte";

class Profiles {
  readonly chosen = new Query(() => this.#readChosen());
  /** Apart from `chosen`, because it counts every memory: few screens keep it fresh. */
  readonly all = new Query(api.profiles);

  get current(): string | undefined {
    return this.chosen.value;
  }

  get several(): boolean {
    return (this.all.value?.length ?? 0) > 1;
  }

  #readChosen(): Promise<string> {
    if (this.all.value === undefined) void this.all.refresh();
    return api.currentProfile();
  }
}

export const profiles = new Profiles();
onForget(() => {
  void profiles.all.reset();
  void profiles.chosen.reset();
});

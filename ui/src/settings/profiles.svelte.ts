// Whose memories the window shows, and the change to someone else's.
import * as api from "../api";
import { chat } from "../chat/chat.svelte";
import { importer } from "../import/importer.svelte";
import { changes } from "../state/changes.svelte";
import { onForget } from "../state/forgetting";
import { page } from "../state/page.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";
import { toast } from "../state/toast.svelte";

class Profiles {
  readonly chosen = new Query(() => this.#readChosen());
  /** Apart from `chosen`, because it counts every memory: few screens keep it fresh. */
  readonly all = new Query(api.profiles);
  readonly switching = new Task();

  get current(): string | undefined {
    return this.chosen.value;
  }

  get several(): boolean {
    return (this.all.value?.length ?? 0) > 1;
  }

  /** A new name makes a new profile. */
  use(name: string): Promise<void> {
    return this.switching.run(async () => {
      // Work that ended later would put the last profile's words back on the page.
      await Promise.all([chat.settle(), importer.settle()]);
      const kept = await api.chooseProfile(name);
      chat.open(null);
      page.forget();
      changes.announce();
      toast.show(`Switched to ${kept}`);
    });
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

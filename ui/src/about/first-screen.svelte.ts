// The window opens on About you once that has something to show, and until then on Chat.
import * as api from "../api";
import { navigation } from "../state/navigation.svelte";
import { toast } from "../state/toast.svelte";

class FirstScreen {
  chosen = $state(false);
  #begun = false;

  /** Only the first call does anything: after a lock, the user returns to where they were. */
  async choose(): Promise<void> {
    if (this.#begun) return;
    this.#begun = true;
    await toast.attempt(async () => {
      const { sections } = await api.aboutYou();
      if (sections.length > 0 && navigation.screen === "chat") navigation.go("about");
    });
    this.chosen = true;
  }
}

export const firstScreen = new FirstScreen();

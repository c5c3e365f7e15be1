// Drops every word of the user's that the page holds, after an erasure or when the vault closes.
import { chat } from "../chat/chat.svelte";
import { importer } from "../import/importer.svelte";
import { copies } from "../privacy/copies.svelte";
import { navigation } from "../shell/navigation.svelte";
import { backlog } from "./backlog.svelte";
import { forgetAll } from "./forgetting";

class Page {
  /** The shell rebuilds its components whenever this moves. */
  generation = $state(0);

  /** State that outlives components is cleared here, or signs up with `onForget`. */
  forget(): void {
    chat.forget();
    importer.forget();
    copies.forget();
    void backlog.status.reset();
    forgetAll();
    navigation.closeAll();
    this.generation += 1;
  }
}

export const page = new Page();

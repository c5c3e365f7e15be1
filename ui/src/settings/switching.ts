// The change to another profile, which rebuilds the screen that asked for it.
import * as api from "../api";
import { chat } from "../chat/chat.svelte";
import { changes } from "../state/changes.svelte";
import { page } from "../state/page.svelte";
import { Task } from "../state/task.svelte";
import { toast } from "../state/toast.svelte";
import { settle } from "../vault/vault.svelte";

export const switching = new Task();

/** A new name makes a new profile. */
export function switchTo(name: string): Promise<void> {
  return switching.run(async () => {
    await settle();
    const kept = await api.chooseProfile(name);
    chat.open(null);
    page.forget();
    changes.announce();
    toast.show(`Switched to ${kept}`);
  });
}

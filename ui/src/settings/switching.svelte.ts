// The change to another profile, which rebuilds the screen that asked for it.
import { untrack } from "svelte";
import * as api from "../api";
import { chat } from "../chat/chat.svelte";
import { discarding, unsavedWords } from "../chat/unsaved.svelte";
import { erasure } from "../erase/erasure.svelte";
import { capture } from "../journal/capture.svelte";
import { draft } from "../journal/draft.svelte";
import { changes, follow } from "../state/changes.svelte";
import { page } from "../state/page.svelte";
import { profiles } from "../state/profiles.svelte";
import { Task } from "../state/task.svelte";
import { toast } from "../state/toast.svelte";
import { settle } from "../vault/vault.svelte";

export const switching = new Task();

/** A new name makes a new profile. */
export function switchTo(name: string): Promise<void> {
  if (name.trim() === profiles.current) {
    toast.show(`You are in ${profiles.current} already`);
    return Promise.resolve();
  }
  return discarding.ask({
    title: "Switch to another profile?",
    action: "Discard and switch",
    loss: unsavedWords(),
    proceed: () =>
      switching.run(async () => {
        await settle();
        arrive(`Switched to ${await api.chooseProfile(name)}`);
      }),
  });
}

/** Another program can erase the profile, or another window leave it. Its drafts must not follow into the next. */
export function followProfile(): void {
  follow(profiles.chosen);
  let shown: string | undefined;
  $effect(() => {
    const [before, now] = [shown, profiles.current];
    shown = now;
    if (before === undefined || now === undefined || before === now) return;
    untrack(() => {
      if (switching.running || erasure.erasing.running) return;
      const notice = `Switched to ${now}: the profile was erased or changed outside this window`;
      // Saved now, they would go into the other profile.
      capture.text = "";
      draft.forget();
      void toast.attempt(() => settle().then(() => arrive(notice)));
    });
  });
}

function arrive(notice: string): void {
  chat.open(null);
  page.forget();
  changes.announce();
  toast.show(notice);
}

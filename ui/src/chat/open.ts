// Goes to a conversation, or to a new chat, from anywhere in the window.
import { navigation } from "../state/navigation.svelte";
import { toast } from "../state/toast.svelte";
import { chat, type Spot } from "./chat.svelte";
import { discarding } from "./unsaved.svelte";

export function openConversation(id: string | null, spot?: Spot): void {
  chat.open(id, spot);
  navigation.go("chat");
}

export function openPrivateChat(): void {
  chat.openPrivate();
  navigation.go("chat");
}

/** The window keeps one private chat, so a new one takes the place of the old. */
export function startPrivateChat(): Promise<void> {
  return toast.attempt(() =>
    discarding.ask({
      title: "Start a new private chat?",
      action: "Discard and start",
      loss: chat.private.hasWords ? "the private chat that you have now" : "",
      async proceed() {
        await chat.discardPrivate();
        openPrivateChat();
      },
    }),
  );
}

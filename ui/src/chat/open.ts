// Goes to a conversation, or to a new chat, from anywhere in the window.
import { navigation } from "../state/navigation.svelte";
import { chat, type Spot } from "./chat.svelte";

export function openConversation(id: string | null, spot?: Spot): void {
  chat.open(id, spot);
  navigation.go("chat");
}

export function openPrivateChat(): void {
  chat.openPrivate();
  navigation.go("chat");
}

// Goes to a conversation, or to a new chat, from anywhere in the window.
import { navigation } from "../shell/navigation.svelte";
import { chat } from "./chat.svelte";

export function openConversation(id: string | null): void {
  chat.open(id);
  navigation.go("chat");
}

// Names a conversation, even one whose title was erased.
import type { Conversation } from "../bindings";

export function titleOf(conversation: Conversation): string {
  return conversation.title.trim() || "Untitled conversation";
}

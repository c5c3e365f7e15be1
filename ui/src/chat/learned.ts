// Takes back what a message taught.
import * as api from "../api";
import type { Memory, Message } from "../bindings";
import { changes } from "../state/changes.svelte";
import { toast } from "../state/toast.svelte";

/** A memory that the message only repeated, or that was said again since, is more than its doing. */
export function isNewIn(message: Message, memory: Memory): boolean {
  return (
    memory.state !== "deleted" &&
    memory.sources.every(({ message_id }) => message_id === message.id) &&
    new Date(memory.created_at) >= new Date(message.created_at)
  );
}

export function unlearn(memory: Memory): Promise<void> {
  return toast.attempt(async () => {
    const token = await api.decide([memory.id], "unlearn");
    toast.show("Deleted. It will not be learned again", () => api.undo(token));
    changes.announce();
  });
}

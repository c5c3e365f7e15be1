// Takes back what a message taught.
import * as api from "../api";
import type { Memory } from "../bindings";
import { changes } from "../state/changes.svelte";
import { toast } from "../state/toast.svelte";

export function unlearn(memory: Memory): Promise<void> {
  return toast.attempt(async () => {
    const token = await api.decide([memory.id], "unlearn");
    toast.show("Deleted. It will not be learned again", () => api.undo(token));
    changes.announce();
  });
}

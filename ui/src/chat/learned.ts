// Takes back what a message taught.
import * as api from "../api";
import type { Memory } from "../bindings";
import { nameOf } from "../memory/actions";
import { toast } from "../state/toast.svelte";
import { undoably } from "../state/undoably";

export function unlearn(memory: Memory): Promise<void> {
  const done = `Deleted ${nameOf([memory])}`;
  return toast.attempt(() => undoably(done, () => api.decide([memory.id], "unlearn")));
}

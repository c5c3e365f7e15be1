// A memory that a reply offered for deletion, and what the user has done about it.
import * as api from "../api";
import type { Memory } from "../bindings";
import { nameOf } from "../memory/actions";
import { Task } from "../state/task.svelte";
import { undoably } from "../state/undoably";

export class Offer {
  readonly acting = new Task();
  /** The turn's copy, or the engine's answer until the turn is read again, if it ever is. */
  memory: Memory;

  constructor(offered: () => Memory) {
    this.memory = $derived(offered());
  }

  get deleted(): boolean {
    return this.memory.state === "deleted";
  }

  /** Deletes the memory, or undoes its deletion. */
  toggle(): Promise<void> {
    return this.acting.run(async () => {
      const before = this.memory;
      const done = `${this.deleted ? "Restored" : "Deleted"} ${nameOf([before])}`;
      const decision = this.deleted ? "restore" : "delete";
      const putBack = () => (this.memory = before);
      await undoably(done, () => api.decide([before.id], decision), putBack);
      this.memory = (await api.memoryDetail(before.id)).memory;
    });
  }
}

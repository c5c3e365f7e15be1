// A memory that a reply offered for deletion, and what the user has done about it.
import * as api from "../api";
import type { Memory } from "../bindings";
import { changes } from "../state/changes.svelte";
import { Task } from "../state/task.svelte";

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
      const { id } = this.memory;
      await api.decide([id], this.deleted ? "restore" : "delete");
      this.memory = (await api.memoryDetail(id)).memory;
      changes.announce();
    });
  }
}

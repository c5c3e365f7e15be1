// The queue of background work, and how far it has come since it was last empty.
import * as api from "../api";
import type { Progress, QueueStatus } from "../bindings";
import { onForget } from "./page.svelte";
import { Query } from "./query.svelte";
import { Task } from "./task.svelte";

export class Backlog {
  readonly status = new Query(() => this.#read());
  readonly pausing = new Task();
  /** In seconds. The engine tells only what is left, so the whole is the most that it has told. */
  progress = $state.raw<Progress>({ done: 0, total: 0 });

  pause(paused: boolean): Promise<void> {
    return this.pausing.run(async () => {
      await api.pause(paused);
      await this.status.refresh();
    });
  }

  async #read(): Promise<QueueStatus> {
    const status = await api.queue();
    const left = status.seconds_left;
    const total = left === 0 ? 0 : Math.max(left, this.progress.total);
    this.progress = { done: total - left, total };
    return status;
  }
}

export const backlog = new Backlog();
onForget(() => void backlog.status.reset());

// The profile's watched folders, and the syncs that the user asks for. They go on while another screen shows.
import * as api from "../api";
import type { SyncReport } from "../bindings";
import { changes } from "../state/changes.svelte";
import { toFailure } from "../state/failure";
import { onForget, page } from "../state/page.svelte";
import { Task } from "../state/task.svelte";
import { formatCount } from "../text/amounts";

class Watching {
  readonly syncing = new Task();
  readonly stopping = new Task();
  /** Of the last sync that was asked for here. */
  report = $state.raw<SyncReport | null>(null);

  sync(work: () => Promise<SyncReport | null>): Promise<void> {
    const { generation } = page;
    return this.syncing.run(async () => {
      try {
        const report = await work();
        if (generation === page.generation) this.report = report;
      } catch (thrown) {
        // Stopping the watch ends its sync.
        if (toFailure(thrown).code !== "cancelled") throw thrown;
      } finally {
        changes.announce();
      }
    });
  }

  stop(id: string): Promise<void> {
    return this.stopping.run(async () => {
      await api.stopWatching(id);
      changes.announce();
    });
  }

  /** Names and paths can hold words that have since been erased. */
  forget(): void {
    this.report = this.syncing.error = this.stopping.error = null;
  }
}

export function describeSync({ messages, edited, withdrawn }: SyncReport): string {
  const sentences = [
    messages > 0 && `Added ${formatCount(messages, "message")}, to be read in the background.`,
    withdrawn > 0 && `Withdrew ${formatCount(withdrawn, "memory")}.`,
  ].filter(Boolean);
  return sentences.join(" ") || (edited > 0 ? "It is up to date." : "There was nothing new.");
}

export const watching = new Watching();
onForget(() => watching.forget());

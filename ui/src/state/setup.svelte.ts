// The models and their download, which carries on while the user looks at other screens.
import * as api from "../api";
import type { PullProgress } from "../bindings";
import { changes } from "./changes.svelte";
import { toFailure } from "./failure";
import { shareDone, type Size } from "./installation";
import { Query } from "./query.svelte";
import { Task } from "./task.svelte";
import { toast } from "./toast.svelte";

export class Setup {
  readonly models = new Query(api.models);
  readonly pull = new Task();
  readonly cancelling = new Task();
  progress = $state.raw<PullProgress | null>(null);
  /** Of the whole installation, from 0 to 1. */
  share = $state(0);
  /** The models came in while the screen was shown, so it offers what to do first. */
  ready = $state(false);
  /** Until the user chooses, the screen shows exactly when a model is missing. */
  #choice = $state<boolean | null>(null);
  #choseFolder = $state(false);

  /** The installation that is running, or that has just failed, is from a folder. */
  get fromFolder(): boolean {
    return this.#choseFolder && (this.pull.running || this.pull.error !== null);
  }

  /** What a missing model is counted in. Nothing is downloaded for one that comes from a folder. */
  get size(): Size {
    return this.fromFolder ? "disk_bytes" : "download_bytes";
  }

  get complete(): boolean {
    return this.models.value?.every((model) => model.installed) ?? false;
  }

  get shown(): boolean {
    return this.#choice ?? !this.complete;
  }

  open(): void {
    this.#choice = true;
    this.ready = false;
  }

  skip(): void {
    this.#choice = false;
    this.ready = false;
  }

  start(fromFolder: boolean): Promise<void> {
    return this.pull.run(async () => {
      // The screen neither comes nor goes as models are found damaged or come in.
      this.#choice = this.shown;
      this.#choseFolder = fromFolder;
      this.progress = null;
      this.share = 0;
      try {
        this.models.value = await api.pullModels(fromFolder, (report) => this.#note(report));
        if (this.shown) this.ready = this.complete;
        else toast.show("The models are ready");
      } catch (thrown) {
        // The user's own doing, not a failure.
        if (toFailure(thrown).code !== "cancelled") throw thrown;
      } finally {
        // Even an interrupted pull may have installed some models, and unblocked the queue.
        changes.announce();
      }
    });
  }

  cancel(): Promise<void> {
    return this.cancelling.run(api.cancelPull);
  }

  #note(report: PullProgress): void {
    // Work moving on to another model means that the last one is installed.
    if (report.model !== this.progress?.model) void this.models.refresh();
    this.progress = report;
    // A model's files are fetched and checked in turn, which must not move the bar back.
    this.share = Math.max(this.share, shareDone(this.models.value ?? [], report, this.size));
  }
}

export const setup = new Setup();

// One thing that the user asked for: whether it is running, and how it failed.
import { toFailure, type Failure } from "./failure";

export class Task {
  running = $state(false);
  error = $state.raw<Failure | null>(null);

  /** Does nothing while an earlier run lasts, so a double click acts once. */
  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.running) return;
    this.running = true;
    this.error = null;
    try {
      await work();
    } catch (thrown) {
      this.error = toFailure(thrown);
    } finally {
      this.running = false;
    }
  }
}

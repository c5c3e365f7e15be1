// Gathers the queue's failures by their cause, since one cause can fail a whole import.
import type { FailedJob } from "../bindings";

interface Cause {
  error: string;
  count: number;
  /** The most that any of its jobs had. */
  attempts: number;
}

/** The commonest first. */
export function groupFailures(jobs: FailedJob[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const { error, attempts } of jobs) {
    const seen = causes.get(error) ?? { count: 0, attempts };
    causes.set(error, {
      error,
      count: seen.count + 1,
      attempts: Math.max(seen.attempts, attempts),
    });
  }
  return [...causes.values()].sort((a, b) => b.count - a.count);
}

// Waits and lists of counts, as people read them.
import { expect, test } from "vitest";
import { formatCounts, formatWait } from "./amounts";

test("a wait is rounded to the unit that suits it", () => {
  expect([5, 60, 5000, 5400, 300_000].map(formatWait)).toEqual([
    "under a minute",
    "about 1 minute",
    "about 83 minutes",
    "about 2 hours",
    "about 3 days",
  ]);
});

test("a list of counts leaves out the zeros", () => {
  expect(formatCounts({ conversation: 0, message: 2, memory: 1 })).toBe("2 messages and 1 memory");
  expect(formatCounts({ message: 0 })).toBe("");
});

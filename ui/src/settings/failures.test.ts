// Failures with one cause are shown once.
import { expect, test } from "vitest";
import { groupFailures } from "./failures";

test("they are counted by cause, the commonest first", () => {
  const jobs = [
    { id: "a", error: "Too long.", attempts: 1 },
    { id: "b", error: "It crashed.", attempts: 3 },
    { id: "c", error: "It crashed.", attempts: 2 },
  ];
  expect(groupFailures(jobs)).toEqual([
    { error: "It crashed.", count: 2, attempts: 3 },
    { error: "Too long.", count: 1, attempts: 1 },
  ]);
});

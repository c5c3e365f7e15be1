// The dialog closes only on what was added, and offers a way on from what was not.
import { expect, test } from "vitest";
import type { Added } from "../bindings";
import { memory } from "../testing/samples";
import { outcomeOf } from "./added";

const NOTHING: Added = {
  results: [],
  replaced: [],
  repeated: [],
  retold: [],
  skipped: [],
  explanation: [],
};
const BEES = memory("User keeps bees.");

test("a new memory needs no telling, and a duplicate does", () => {
  expect(outcomeOf({ ...NOTHING, results: [BEES] })).toMatchObject({
    learned: [BEES],
    needsTelling: false,
  });
  const duplicate = outcomeOf({ ...NOTHING, results: [BEES], repeated: [BEES.id] });
  expect(duplicate).toMatchObject({ learned: [], needsTelling: true, lines: [{ memory: BEES }] });
});

test.each([
  ["deleted", "you deleted"],
  ["confirmed", "you corrected"],
] as const)("a retold memory that is %s is shown in place of its id", (state, said) => {
  const retold = [{ ...BEES, state }];
  const { lines } = outcomeOf({
    ...NOTHING,
    retold,
    skipped: [{ where: "", reason: "Its id is 7." }],
  });
  expect(lines).toEqual([{ text: expect.stringContaining(said), memory: retold[0] }]);
});

// A pin counts only while its memory is believed.
import { expect, test } from "vitest";
import { memory } from "../testing/samples";
import { isPinned } from "./states";

test.each([
  ["unreviewed", true, true],
  ["confirmed", true, true],
  ["confirmed", false, false],
  ["held", true, false],
  ["superseded", true, false],
  ["deleted", true, false],
] as const)("%s with pinned=%s is marked: %s", (state, pinned, marked) => {
  expect(isPinned(memory("User rows.", { state, pinned }))).toBe(marked);
});

// Enter sends, except where it adds a line or belongs to an input method.
import { expect, test } from "vitest";
import { submits } from "./keys";

const ENTER = { key: "Enter", keyCode: 13, isComposing: false, shiftKey: false };

test.each([
  ["Enter", ENTER, true],
  ["Shift+Enter", { ...ENTER, shiftKey: true }, false],
  ["Enter during a composition", { ...ENTER, isComposing: true }, false],
  ["the Enter that ends a composition in WebKit", { ...ENTER, keyCode: 229 }, false],
])("%s", (_name, key, sends) => {
  expect(submits(key)).toBe(sends);
});

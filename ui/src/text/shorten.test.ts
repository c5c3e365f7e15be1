// A shortened text is one line, and says when it was cut.
import { expect, test } from "vitest";
import { shorten } from "./shorten";

test.each([
  ["I row.", "I row."],
  [" I\n\nrow. ", "I row."],
  ["I row on Sundays.", "I row…"],
  ["I row🚣 daily", "I row…"],
  [" \n", ""],
])("%j becomes %j", (text, short) => {
  expect(shorten(text, 6)).toBe(short);
});

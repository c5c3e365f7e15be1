// A quote is found as the message has it, whatever characters it is made of.
import { expect, test } from "vitest";
import { splitAt } from "./quote";

test.each([
  ["I keep bees. I love Bees.", "Bees", ["I keep bees. I love ", "Bees", "."]],
  ["I keep\n  BEES now", "keep bees", ["I ", "keep\n  BEES", " now"]],
  ["İİ costs $5 (NET) a-b", "$5 (net) A-B", ["İİ costs ", "$5 (NET) a-b", ""]],
  ["abc", "a.c", null],
  ["abc", " ", null],
  ["abc", undefined, null],
])("%j around %j", (text, quote, parts) => {
  expect(splitAt(text, quote)).toEqual(parts);
});

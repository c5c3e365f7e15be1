// History marks whole words, in any script, and loses none.
import { expect, test } from "vitest";
import { difference } from "./difference";

test("a corrected name is one word removed and one added", () => {
  expect(difference("The dog is Pico.", "The dog is Pixel.")).toEqual([
    { kind: "kept", text: "The dog is " },
    { kind: "removed", text: "Pico" },
    { kind: "added", text: "Pixel" },
    { kind: "kept", text: "." },
  ]);
});

test("text without spaces is still compared by word", () => {
  const changed = difference("私は東京に住んでいます", "私は大阪に住んでいます").filter(
    ({ kind }) => kind !== "kept",
  );
  expect(changed.map(({ text }) => text)).toEqual(["東京", "大阪"]);
});

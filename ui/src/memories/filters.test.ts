// Grouping and the plain search.
import { expect, test } from "vitest";
import { memory } from "../testing/samples";
import { containingWords, groupByFilter } from "./filters";

test("unreviewed and confirmed memories are listed together, newest first", () => {
  const [old, held, recent] = [
    memory("old"),
    memory("held", { state: "held" }),
    memory("recent", { state: "confirmed" }),
  ];
  expect(groupByFilter([old, held, recent])).toEqual({
    believed: [recent, old],
    held: [held],
    superseded: [],
    deleted: [],
  });
});

test("the plain search needs every word, in the text or a quote, whatever its case or accents", () => {
  const home = memory("User lives in São Paulo.", {
    sources: [{ message_id: "m", quote: "just moved" }],
  });
  expect(containingWords([home, memory("User visited Sao Tome.")], "SAO  moved")).toEqual([home]);
});

// Undo is offered only for a memory that the message alone gave rise to.
import { expect, test } from "vitest";
import { memory, message } from "../testing/samples";
import { isNewIn } from "./learned";

const SAID = message("user", "I keep bees.");
const from = (...ids: string[]) =>
  ids.map((message_id) => ({ message_id, quote: "I keep bees.", extractor: 1 }));

test.each([
  ["came from it", { sources: from(SAID.id) }, true],
  ["was said elsewhere too", { sources: from("other", SAID.id) }, false],
  ["was written before", { sources: from(SAID.id), created_at: "2020-01-01T00:00:00Z" }, false],
  ["is deleted already", { sources: from(SAID.id), state: "deleted" as const }, false],
])("a memory that %s", (_name, fields, offered) => {
  expect(isNewIn(SAID, memory("User keeps bees.", fields))).toBe(offered);
});

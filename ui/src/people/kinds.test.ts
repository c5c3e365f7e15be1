import { expect, test } from "vitest";
import type { EntitySummary } from "../bindings";
import { describeEntity, labelOf } from "./kinds";

const person = (known: Partial<EntitySummary>) =>
  ({ name: "Sam", aliases: [], kind: "person", relation: null, ...known }) as EntitySummary;

test("a name stands alone unless another has it", () => {
  expect(labelOf(person({ relation: "friend" }))).toBe("Sam");
  expect(labelOf(person({ relation: "friend", namesake: { memory: null } }))).toBe("Sam (friend)");
  expect(labelOf(person({ kind: "place", namesake: { memory: null } }))).toBe("Sam (place)");
});

test("namesakes with one relation are told apart by a memory", () => {
  const sam = person({ relation: "friend", namesake: { memory: "Sam rows." } });
  expect(labelOf(sam)).toBe("Sam (“Sam rows.”)");
  expect(describeEntity(sam)).toBe("Your friend · “Sam rows.”");
});

test("someone with no name goes by their relation, once", () => {
  const mum = person({ name: "mum", relation: "mum" });
  expect([labelOf(mum, true), describeEntity(mum)]).toEqual(["Mum", "Your mum"]);
  expect(describeEntity(person({ relation: "Ana's son" }))).toBe("Ana's son");
});

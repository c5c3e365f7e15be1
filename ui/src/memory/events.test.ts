// History names who acted, and tells what changed.
import { expect, test } from "vitest";
import type { Action, Event } from "../bindings";
import { describe, otherChanges } from "./events";

function event(action: Action, memory: string, fields: Partial<Event> = {}): Event {
  const after = { memory, state: "unreviewed", valid_from: null, valid_to: null } as const;
  return { action, before: after, after, actor: "user", at: "2024-03-01T10:00:00Z", ...fields };
}

test("a client is named, whether it wrote or was only read", () => {
  expect(describe(event("updated", "a", { actor: "client", client: "Editor" }))).toBe(
    "Updated by Editor",
  );
  expect(describe(event("added", "a", { actor: "extractor", client: "Editor" }))).toBe(
    "Added by Rosemary, from Editor",
  );
});

test("a changed date is told, and an unchanged one is not", () => {
  const { after } = event("added", "a");
  const replaced = event("superseded", "a", { after: { ...after, valid_to: "2024" } });
  expect(otherChanges(replaced)).toEqual(["True until: no date → 2024"]);
});

test("an update that left the words and the dates alone says so", () => {
  const update = event("updated", "a");
  expect(otherChanges(update)).toEqual(["Only the program’s own notes on it changed."]);
  expect(otherChanges({ ...update, after: { ...update.after, memory: "b" } })).toEqual([]);
  expect(otherChanges(event("pinned", "a"))).toEqual([]);
});

test("a repair tells what it changed, and what a rule then did", () => {
  const { after } = event("added", "a");
  const filing = { subject: "user", kind: "state" } as const;
  const repaired = event("repaired", "a", {
    before: { ...after, filing: { ...filing, categories: ["hobbies"] } },
    after: { ...after, state: "held", filing: { ...filing, categories: ["health"] } },
  });
  expect(otherChanges(repaired)).toEqual(["Unreviewed → Held", "Category: Hobbies → Health"]);
});

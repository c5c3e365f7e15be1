import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import { Draft } from "./draft.svelte";

vi.mock("../api");

let stored = "";

beforeEach(() => {
  stored = "Begun";
  vi.mocked(api.journalDraft).mockImplementation(async () => stored);
  vi.mocked(api.keepDraft).mockImplementation(async (text) => (stored = text.trim()));
  vi.mocked(api.writeEntry).mockImplementation(async () => ((stored = ""), null));
});

test("the vault's wording does not disturb typing, but an erasure there reaches the field", async () => {
  const draft = new Draft();
  await draft.refresh();
  draft.type("Begun with Ida ");
  await Promise.all([draft.refresh(), draft.save(), draft.refresh()]);
  expect(draft.text).toBe("Begun with Ida ");
  stored = "Begun with [erased]";
  await draft.refresh();
  expect(draft.text).toBe(stored);
});

test("a save that comes late does not bring back a finished entry", async () => {
  const draft = new Draft();
  draft.type("Done");
  await Promise.all([draft.finish(), draft.save()]);
  expect([stored, draft.text]).toEqual(["", ""]);
});

test("a thought joins a draft that has not been read yet", async () => {
  await new Draft().append("Buy wax");
  expect(stored).toBe("Begun\n\nBuy wax");
});

test("a failed save keeps the words and says why", async () => {
  const draft = new Draft();
  vi.mocked(api.keepDraft).mockRejectedValueOnce({ code: "disk_full", message: "Full." });
  draft.type("Words");
  await draft.save();
  await draft.refresh();
  expect([draft.text, draft.error?.code]).toEqual(["Words", "disk_full"]);
  await draft.save();
  expect([stored, draft.error]).toEqual(["Words", null]);
});

test("a save that is still waiting does not follow into another profile", async () => {
  const draft = new Draft();
  draft.type("Mine");
  const saving = draft.save();
  draft.forget();
  await saving;
  expect(stored).toBe("Begun");
});

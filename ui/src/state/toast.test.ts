// A toast's undo acts once, shows why it failed, and does not outlive an erasure.
import { expect, test, vi } from "vitest";
import { page } from "./page.svelte";
import { toast } from "./toast.svelte";

test("a double press undoes once", async () => {
  const undo = vi.fn().mockResolvedValue(null);
  toast.show("Deleted", undo);
  await Promise.all([toast.undo(), toast.undo()]);
  expect([undo.mock.calls.length, toast.note?.text]).toEqual([1, "Undone"]);
});

test("a refused undo says why", async () => {
  toast.show("Deleted", () => Promise.reject({ code: "invalid_input", message: "It changed." }));
  await toast.undo();
  expect(toast.note).toEqual({ text: "It changed.", failed: true });
});

test("its words go with the page's", () => {
  toast.show("Merged Dan into Daniel");
  page.forget();
  expect(toast.note).toBeNull();
});

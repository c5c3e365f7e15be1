// One stack takes changes back in order, says only what is so, and does not outlive an erasure.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import { deferred, refusal } from "../testing/samples";
import { followErasures } from "./erasures";
import { page } from "./page.svelte";
import { steps } from "./steps.svelte";
import { toast } from "./toast.svelte";
import { undoably } from "./undoably";

vi.mock("../api");

const undone = () => vi.mocked(api.undo).mock.calls.flat();

beforeEach(() => {
  vi.resetAllMocks();
  page.forget();
});

test("changes are taken back last first, whatever has been shown since", async () => {
  await undoably("Deleted X", async () => 1);
  await undoably("Corrected Y", async () => 2);
  toast.show("The models are ready");
  await toast.undo();
  expect([undone(), toast.note?.text]).toEqual([[2], "Undone: Corrected Y"]);
  await toast.undo();
  await toast.undo();
  expect([undone(), toast.note?.text]).toEqual([[2, 1], "There is nothing to undo"]);
});

test("a double click on the note undoes its own change once", async () => {
  await undoably("Deleted X", async () => 1);
  const step = await undoably("Deleted Y", async () => 2);
  await Promise.all([toast.undo(step), toast.undo(step)]);
  expect([undone(), toast.note?.text]).toEqual([[2], "Undone: Deleted Y"]);
});

test("an undo waits for the change that was asked for before it", async () => {
  await undoably("Deleted X", async () => 1);
  const slow = deferred<number>();
  const work = [undoably("Deleted Y", () => slow.promise), toast.undo()];
  slow.resolve(2);
  await Promise.all(work);
  expect(undone()).toEqual([2]);
});

test("a change that changed nothing is no step", async () => {
  await undoably("Deleted X", async () => 1);
  await undoably("Deleted X again", async () => null);
  expect([steps.next?.done, toast.note?.text]).toEqual(["Deleted X", "Deleted X"]);
});

test("a refused undo says so, and is tried again only if it may yet work", async () => {
  await undoably("Deleted X", async () => 1);
  vi.mocked(api.undo).mockRejectedValueOnce(refusal("vault_busy"));
  await toast.undo();
  expect(toast.note).toEqual({ text: "Not undone: Deleted X\nRefused: vault_busy.", failed: true });
  expect(steps.next?.done).toBe("Deleted X");
  vi.mocked(api.undo).mockRejectedValueOnce(refusal("invalid_input"));
  await toast.undo();
  expect([toast.note?.failed, steps.next]).toEqual([true, undefined]);
});

test("its words go with the page's, even those of a change that was under way", async () => {
  await undoably("Merged Dan into Daniel", async () => 1);
  await undoably("Renamed Dan", async () => {
    page.forget();
    return 2;
  });
  expect([toast.note, steps.next]).toEqual([null, undefined]);
});

test("an erasure by another program clears it too", async () => {
  vi.mocked(api.followErasures).mockResolvedValue(3);
  await followErasures();
  await undoably("Deleted X", async () => 1);
  await followErasures();
  expect(steps.next).toBeDefined();
  vi.mocked(api.followErasures).mockResolvedValue(4);
  await followErasures();
  expect([toast.note, steps.next]).toEqual([null, undefined]);
});

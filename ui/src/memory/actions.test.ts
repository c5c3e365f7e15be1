// An action reaches only the memories that it suits, and can be taken back.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import { steps } from "../state/steps.svelte";
import { toast } from "../state/toast.svelte";
import { memory } from "../testing/samples";
import { act, actionsFor, type Target } from "./actions";

vi.mock("../api");

const offered = (...targets: Target[]) => actionsFor(targets).map(({ decision }) => decision);
const pinned = memory("pinned", { state: "confirmed", pinned: true });

test("each state has its own actions, and a mixed lot is pinned rather than unpinned", () => {
  expect(offered(memory("gone", { state: "deleted", pinned: true }))).toEqual(["restore"]);
  expect(offered(memory("held", { state: "held" }))).toEqual(["confirm", "delete"]);
  expect(offered(pinned)).toEqual(["unpin", "delete"]);
  expect(offered(pinned, memory("new"))).toEqual(["confirm", "pin", "delete"]);
});

test("confirming a mixed lot counts only what it confirmed, and the toast undoes it", async () => {
  vi.mocked(api.decide).mockResolvedValue(7);
  const targets = [pinned, memory("new")];
  for (const action of actionsFor(targets).filter(({ key }) => key === "C"))
    await act(action, targets);
  expect(api.decide).toHaveBeenCalledExactlyOnceWith(["new"], "confirm");
  expect(toast.note?.text).toBe("Confirmed “new”");
  await toast.undo();
  expect(api.undo).toHaveBeenCalledExactlyOnceWith(7);
});

test("deleting a memory offers back the one that it replaced", async () => {
  vi.mocked(api.decide).mockReset().mockResolvedValue(8);
  vi.mocked(api.replacedBy).mockResolvedValue([memory("Leeds", { state: "superseded" })]);
  const targets = [memory("Madrid")];
  for (const action of actionsFor(targets).filter(({ key }) => key === "D"))
    await act(action, targets);
  expect(toast.note?.text).toBe("Deleted “Madrid”, which had replaced “Leeds”");
  expect(api.decide).toHaveBeenCalledExactlyOnceWith(["Madrid"], "delete");
  await toast.takeOffer();
  expect(api.decide).toHaveBeenLastCalledWith(["Leeds"], "restore");
  expect(toast.note?.text).toBe("Restored “Leeds”");
  await toast.undo();
  await toast.undo();
  expect([toast.note?.text, steps.next]).toEqual(["Undone: Deleted “Madrid”", undefined]);
});

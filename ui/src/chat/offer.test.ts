// An offered memory is deleted and restored without the help of a stored turn.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { MemoryDetail } from "../bindings";
import { changes } from "../state/changes.svelte";
import { memory } from "../testing/samples";
import { Offer } from "./offer.svelte";

vi.mock("../api");

const BELIEVED = memory("User smokes.");
const DELETED = memory("User smokes.", { state: "deleted" });

beforeEach(() => {
  vi.resetAllMocks();
  vi.mocked(api.memoryDetail).mockImplementation(async () => {
    const deleted = vi.mocked(api.decide).mock.lastCall?.[1] === "delete";
    return { memory: deleted ? DELETED : BELIEVED } as MemoryDetail;
  });
});

test("it is deleted and restored, though its turn never changes", async () => {
  const offer = new Offer(() => BELIEVED);
  const announced = changes.count;
  await offer.toggle();
  expect(api.decide).toHaveBeenCalledExactlyOnceWith([BELIEVED.id], "delete");
  expect(offer.deleted).toBe(true);
  await offer.toggle();
  expect(offer.deleted).toBe(false);
  expect(changes.count).toBe(announced + 2);
});

test("a deletion can be undone after the conversation is reopened", async () => {
  const offer = new Offer(() => DELETED);
  expect(offer.deleted).toBe(true);
  await offer.toggle();
  expect(api.decide).toHaveBeenCalledExactlyOnceWith([DELETED.id], "restore");
});

test("a failed deletion says why, and can be tried again", async () => {
  vi.mocked(api.decide).mockRejectedValueOnce({ code: "vault_busy", message: "It is busy." });
  const offer = new Offer(() => BELIEVED);
  await offer.toggle();
  expect([offer.deleted, offer.acting.error?.code]).toEqual([false, "vault_busy"]);
  await offer.toggle();
  expect([offer.deleted, offer.acting.error]).toEqual([true, null]);
});

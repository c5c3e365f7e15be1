// After an erasure the window's own state holds none of the erased words.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { ErasurePreview, Receipt, Reply } from "../bindings";
import { chat } from "../chat/chat.svelte";
import { copies } from "../privacy/copies.svelte";
import { navigation } from "../state/navigation.svelte";
import { deferred, settled, turn } from "../testing/samples";
import { erasure } from "./erasure.svelte";

vi.mock("../api");

const RECEIPT: Receipt = {
  id: "r1",
  erased_at: "2024-03-01T10:00:00Z",
  memories: 1,
  revisions: 1,
  messages: 1,
  conversations: 0,
  checked: null,
  out_of_reach: [],
};

const PREVIEW: ErasurePreview = {
  plan: "p1",
  matches_nothing: false,
  forbidden_names: 0,
  doubtful: [],
  memories: [{ id: "m1", revisions: ["User's dog is Pico."] }],
  removed: [],
  conversations: 0,
  messages: 1,
  kept_messages: [],
  rules: [],
  file_names: [],
  folders: [],
  kept_memories: [],
  related: [{ id: "c1", title: "My dog is Pico", messages: 2, updated_at: RECEIPT.erased_at }],
};

beforeEach(async () => {
  vi.resetAllMocks();
  vi.mocked(api.erase).mockResolvedValue(RECEIPT);
  vi.mocked(api.transcript).mockResolvedValue([turn("user", "My dog is Pico")]);
  vi.mocked(api.previewErasure).mockResolvedValue(PREVIEW);
  chat.open("c1");
  erasure.begin({ kind: "text", value: "Pico" });
  await settled();
});

test("the words are gone before anything has reloaded", async () => {
  chat.draft = "About Pico";
  copies.exported.path = "Pico.json";
  navigation.memoryId = "m1";
  const reload = deferred<[]>();
  vi.mocked(api.transcript).mockReturnValue(reload.promise);

  await erasure.confirm();
  const held = [
    erasure.target,
    erasure.preview.value,
    chat.draft,
    chat.turns,
    copies.exported.path,
  ];
  expect(JSON.stringify(held)).not.toContain("Pico");
  expect([erasure.receipt, navigation.memoryId]).toEqual([RECEIPT, null]);
  reload.resolve([]);
});

test("a draft outlives the erasure of another conversation, and is warned of where it would not", async () => {
  chat.draft = "Half a thought";
  expect(erasure.loss).toBe("1 draft that you have not sent");
  erasure.begin({ kind: "conversation", value: "c1" });
  expect(erasure.loss).toBe("1 draft that you have not sent");
  erasure.begin({ kind: "conversation", value: "c2" });
  await settled();
  expect(erasure.loss).toBe("");
  await erasure.confirm();
  expect([erasure.receipt, chat.draft]).toEqual([RECEIPT, "Half a thought"]);
});

test("a running reply ends before the erasure starts", async () => {
  const reply = deferred<Reply>();
  vi.mocked(api.send).mockReturnValue(reply.promise);
  chat.draft = "Who is my dog?";
  void chat.send();

  const erased = erasure.confirm();
  await settled();
  expect(api.stopReply).toHaveBeenCalled();
  expect(api.erase).not.toHaveBeenCalled();
  reply.resolve({ reply: "Pi", stopped: true, used: [], offered: [], conversation_id: "c1" });
  await erased;
  expect(api.erase).toHaveBeenCalledOnce();
});

test("a failed erasure gives its error and no receipt", async () => {
  vi.mocked(api.erase).mockRejectedValue({ code: "disk_full", message: "The disk is full." });
  await erasure.confirm();
  expect([erasure.receipt, erasure.erasing.error?.code, erasure.open]).toEqual([
    null,
    "disk_full",
    true,
  ]);
});

test("a ticked conversation is erased only after a preview has counted it", async () => {
  const recount = deferred<ErasurePreview>();
  vi.mocked(api.previewErasure).mockReturnValue(recount.promise);
  erasure.tick(["c1"]);
  await erasure.confirm();
  expect(api.erase).not.toHaveBeenCalled();

  recount.resolve({ ...PREVIEW, conversations: 1 });
  await settled();
  await erasure.confirm();
  const target = { kind: "text", value: "Pico" };
  const options = { also: ["c1"], meant: [], profileOnly: false };
  expect(api.previewErasure).toHaveBeenLastCalledWith(target, options);
  expect(api.erase).toHaveBeenCalledExactlyOnceWith(target, { ...options, plan: "p1" });
});

test("an outdated preview is shown anew, and the new one is confirmed", async () => {
  vi.mocked(api.erase).mockRejectedValueOnce({ code: "preview_outdated", message: "Changed." });
  vi.mocked(api.previewErasure).mockResolvedValue({ ...PREVIEW, plan: "p2" });
  await erasure.confirm();
  expect([erasure.receipt, erasure.preview.value?.plan]).toEqual([null, "p2"]);
  await erasure.confirm();
  expect(vi.mocked(api.erase).mock.calls.map((call) => call[1].plan)).toEqual(["p1", "p2"]);
});

test("what matches nothing cannot be erased", async () => {
  vi.mocked(api.previewErasure).mockResolvedValue({ ...PREVIEW, matches_nothing: true });
  erasure.begin({ kind: "entity", value: "Pcio" });
  await settled();
  await erasure.confirm();
  expect(api.erase).not.toHaveBeenCalled();
});

test("a doubtful sentence goes only once it is ticked and counted", async () => {
  erasure.mean(["m9"]);
  expect(erasure.ready).toBe(false);
  await settled();
  await erasure.confirm();
  expect(vi.mocked(api.erase).mock.lastCall?.[1]?.meant).toEqual(["m9"]);
});

test("the next erasure inherits no choice from the last", async () => {
  erasure.tick(["c1"]);
  erasure.forbidsName = true;
  erasure.begin({ kind: "entity", value: "Ana" });
  await settled();
  await erasure.confirm();
  expect(vi.mocked(api.erase).mock.lastCall?.[1]?.also).toEqual([]);
  expect(api.forbid).not.toHaveBeenCalled();
});

test("a name is forbidden before its aliases are erased", async () => {
  erasure.begin({ kind: "entity_id", value: "e1" }, { name: "Pico" });
  erasure.forbidsName = true;
  await settled();
  await erasure.confirm();
  expect(api.forbid).toHaveBeenCalledWith("Pico");
  expect(api.forbid).toHaveBeenCalledBefore(vi.mocked(api.erase));
  expect(erasure.name).toBeNull();
});

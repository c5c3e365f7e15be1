// A conversation stays whole whatever order the engine's events and answers arrive in.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { ChatEvent, Receipt, Reply, Turn } from "../bindings";
import { deferred, memory, message, refusal, settled, turn } from "../testing/samples";
import { Chat } from "./chat.svelte";

vi.mock("../api");

const STARTED: ChatEvent = { kind: "started", conversation_id: "c1", memories: [], excerpts: [] };
const REPLY: Reply = {
  reply: "Hello",
  stopped: false,
  used: [],
  offered: [],
  conversation_id: "c1",
};

beforeEach(() => {
  vi.resetAllMocks();
  vi.mocked(api.receipts).mockResolvedValue([]);
  vi.mocked(api.conversations).mockResolvedValue([]);
  vi.mocked(api.transcript).mockResolvedValue([turn("user", "Hi")]);
});

function startChat(text: string) {
  const chat = new Chat();
  const reply = deferred<Reply>();
  vi.mocked(api.send).mockReturnValue(reply.promise);
  chat.draft = text;
  const sent = chat.send();
  const emit = (event: ChatEvent) => vi.mocked(api.send).mock.lastCall?.[3](event);
  return { chat, reply, sent, emit };
}

test("a message shows once, though the vault gains it while the reply streams", async () => {
  const { chat, reply, sent, emit } = startChat("Hi");
  emit(STARTED);
  emit({ kind: "text", text: "Hel" });
  emit({ kind: "text", text: "lo" });
  await chat.transcript.refresh();
  expect(chat.turns).toEqual([]);
  expect(chat.exchange).toMatchObject({ text: "Hi", reply: "Hello" });

  vi.mocked(api.transcript).mockResolvedValue([turn("user", "Hi"), turn("assistant", "Hello")]);
  reply.resolve(REPLY);
  await sent;
  expect(chat.turns).toHaveLength(2);
  expect(chat.exchange).toBeNull();
});

test("a reply shows its excerpts from its start", () => {
  const { chat, emit } = startChat("Where did I park?");
  const excerpts = [message("user", "I parked on level 3.")];
  emit({ ...STARTED, excerpts });
  expect(chat.exchange?.excerpted).toEqual(excerpts);
});

test("a reply shows its offer before the vault's copy has been read, and deletes nothing", async () => {
  const { chat, reply } = startChat("Forget that I smoke");
  vi.mocked(api.transcript).mockReturnValue(deferred<Turn[]>().promise);
  const offered = [memory("User smokes.")];
  reply.resolve({ ...REPLY, offered });
  await settled();
  expect(chat.exchange?.offered).toEqual(offered);
  expect(api.decide).not.toHaveBeenCalled();
});

test("a failed send keeps the text, and what was typed meanwhile", async () => {
  const { chat, reply, sent } = startChat("Hi");
  chat.draft = "And more";
  reply.reject({ code: "disk_full", message: "The disk is full." });
  await sent;
  expect(chat.draft).toBe("Hi\nAnd more");
  expect(chat.thread.sending.error?.code).toBe("disk_full");
});

test("a photo needs no words, stays with its own chat, and comes back if it is refused", async () => {
  const chat = new Chat();
  const photo = { id: 7, name: "dog.jpg" };
  chat.thread.attach([photo]);
  chat.open("c2");
  expect(chat.thread.photos).toEqual([]);
  chat.open(null);

  vi.mocked(api.send).mockRejectedValue({ code: "photo_model_missing", message: "Get it." });
  await chat.send();
  expect(vi.mocked(api.send).mock.lastCall?.[4]).toEqual([7]);
  expect(chat.thread.photos).toEqual([photo]);
  chat.forget();
  expect(chat.thread.photos).toEqual([]);
});

test("a reply stays out of a conversation that was opened meanwhile", async () => {
  const { chat, reply, sent, emit } = startChat("Hi");
  chat.open("c2");
  emit(STARTED);
  expect(chat.exchange).toBeNull();
  reply.resolve(REPLY);
  await sent;
  expect(chat.conversationId).toBe("c2");
});

test("a new conversation gets its id even when the events come late", async () => {
  const { chat, reply, sent, emit } = startChat("Hi");
  reply.resolve(REPLY);
  await sent;
  expect(chat.conversationId).toBe("c1");
  chat.open(null);
  emit(STARTED);
  expect(chat.conversationId).toBeNull();
});

test("blank text is not sent", () => {
  startChat(" \n");
  expect(api.send).not.toHaveBeenCalled();
});

test("an erased conversation gives way to a new chat", async () => {
  vi.mocked(api.transcript).mockRejectedValue({
    code: "not_found",
    message: "No such conversation.",
  });
  const chat = new Chat();
  chat.open("c1");
  await settled();
  expect([chat.conversationId, chat.transcript.error]).toEqual([null, null]);
});

test("a message that was saved before its reply failed is not put back, and can be answered", async () => {
  const { chat, reply, sent, emit } = startChat("Hi");
  emit(STARTED);
  reply.reject(refusal("model_failed"));
  await sent;
  expect([chat.draft, chat.thread.sending.error?.code, chat.canRetry]).toEqual([
    "",
    "model_failed",
    true,
  ]);
});

test("so is a first message whose reply never started", async () => {
  vi.mocked(api.conversations).mockResolvedValue([{ id: "c1", title: "Hi", updated_at: "" }]);
  const { chat, reply, sent } = startChat("Hi");
  reply.reject(refusal("model_missing"));
  await sent;
  expect([chat.conversationId, chat.draft, chat.canRetry]).toEqual(["c1", "", true]);
});

test("a retry hides the old reply, and does not send the message again", async () => {
  vi.mocked(api.transcript).mockResolvedValue([turn("user", "Hi"), turn("assistant", "Hm")]);
  vi.mocked(api.retryReply).mockReturnValue(deferred<Reply>().promise);
  const chat = new Chat();
  chat.open("c1");
  await settled();
  void chat.retry();
  expect(chat.turns.map(({ message }) => message.content)).toEqual(["Hi"]);
  expect(chat.exchange?.text).toBeNull();
  expect(api.send).not.toHaveBeenCalled();
});

async function talkPrivately(): Promise<Chat> {
  vi.mocked(api.send).mockResolvedValue({ ...REPLY, conversation_id: null });
  const chat = new Chat();
  chat.draft = "Psst";
  chat.togglePrivate();
  await chat.send();
  return chat;
}

test("a private chat is sent as such, and keeps its words apart from the stored ones", async () => {
  const chat = await talkPrivately();
  expect(vi.mocked(api.send).mock.lastCall?.[2]).toEqual({ private: true, useMemory: true });
  chat.draft = "A secret";
  chat.open(null);
  expect([chat.exchanges, chat.draft, chat.private.hasWords]).toEqual([[], "", true]);
  chat.openPrivate();
  expect(chat.exchanges).toMatchObject([{ text: "Psst", reply: "Hello" }]);
  await chat.endPrivate();
  expect([chat.isPrivate, chat.private.hasWords, chat.private.thread.draft]).toEqual([
    false,
    false,
    "",
  ]);
});

test("an ended private chat is left before the engine has answered", async () => {
  const chat = await talkPrivately();
  vi.mocked(api.endPrivateChat).mockReturnValue(new Promise(() => undefined));
  void chat.endPrivate();
  await settled();
  expect([chat.isPrivate, chat.private.hasWords]).toEqual([false, false]);
});

test("a private retry replaces its reply, unless it fails", async () => {
  const chat = await talkPrivately();
  vi.mocked(api.retryReply).mockRejectedValueOnce(refusal("model_failed"));
  await chat.retry();
  expect(chat.exchanges).toMatchObject([{ text: "Psst", reply: "Hello" }]);
  vi.mocked(api.retryReply).mockResolvedValue({ ...REPLY, reply: "Hey", conversation_id: null });
  await chat.retry();
  expect(chat.exchanges).toMatchObject([{ text: "Psst", reply: "Hey" }]);
});

test("an erasure by another process clears the private chat", async () => {
  const chat = await talkPrivately();
  vi.mocked(api.receipts).mockResolvedValue([{ id: "r1" } as Receipt]);
  await chat.transcript.refresh();
  expect(chat.exchanges).toEqual([]);
});

test("each chat has its own draft and its own use of memories", () => {
  const chat = new Chat();
  chat.open("c1");
  chat.draft = "For one";
  chat.thread.useMemory = false;
  chat.open("c2");
  expect([chat.draft, chat.thread.useMemory]).toEqual(["", true]);
  chat.open("c1");
  expect([chat.draft, chat.thread.useMemory]).toEqual(["For one", false]);
});

test("words go along into a private chat, and stay there", () => {
  const chat = new Chat();
  chat.draft = "Psst";
  chat.togglePrivate();
  chat.togglePrivate();
  expect([chat.isPrivate, chat.draft, chat.private.thread.draft]).toEqual([false, "", "Psst"]);
});

test("a stopped private retry keeps the reply before it", async () => {
  const chat = await talkPrivately();
  const stopped = { ...REPLY, reply: "He", stopped: true, conversation_id: null };
  vi.mocked(api.retryReply).mockResolvedValue(stopped);
  await chat.retry();
  expect([chat.exchanges, chat.thread.keptEarlier]).toMatchObject([[{ reply: "Hello" }], true]);
});

async function sendBehindAnother() {
  const first = startChat("Hi");
  first.emit(STARTED);
  first.chat.open("c2");
  await settled();
  first.chat.draft = "And here";
  return { ...first, second: first.chat.send() };
}

test("a message waits for the reply in another chat, and is then sent", async () => {
  const { chat, reply, second } = await sendBehindAnother();
  expect(chat.exchange).toMatchObject({ text: "And here", waiting: true });
  expect(api.send).toHaveBeenCalledOnce();
  reply.resolve(REPLY);
  await second;
  expect(vi.mocked(api.send).mock.lastCall?.slice(0, 2)).toEqual(["c2", "And here"]);
});

test("stopping a message that waits gives it back, and leaves the other reply running", async () => {
  const { chat, second } = await sendBehindAnother();
  await chat.stop();
  await second;
  expect([chat.draft, chat.exchange]).toEqual(["And here", null]);
  expect(api.stopReply).not.toHaveBeenCalled();
});

test("settling stops the reply and sends nothing that waited for it", async () => {
  const { chat, reply } = await sendBehindAnother();
  const ended = chat.settle();
  reply.resolve(REPLY);
  await ended;
  expect(api.stopReply).toHaveBeenCalledOnce();
  expect(api.send).toHaveBeenCalledOnce();
});

test("a message that fails after the user has moved on goes back to its own chat", async () => {
  const { chat, reply, sent } = startChat("Hi");
  chat.openPrivate();
  reply.reject(refusal("disk_full"));
  await sent;
  expect([chat.isPrivate, chat.draft]).toEqual([true, ""]);
  chat.open(null);
  expect([chat.draft, chat.thread.sending.error?.code]).toEqual(["Hi", "disk_full"]);
});

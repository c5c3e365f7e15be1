// A conversation stays whole whatever order the engine's events and answers arrive in.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { ChatEvent, Reply, Turn } from "../bindings";
import { deferred, memory, message, settled, turn } from "../testing/samples";
import { Chat } from "./chat.svelte";

vi.mock("../api");

const STARTED: ChatEvent = { kind: "started", conversation_id: "c1", memories: [], excerpts: [] };
const REPLY: Reply = { reply: "Hello", used: [], offered: [], conversation_id: "c1" };

beforeEach(() => {
  vi.resetAllMocks();
  vi.mocked(api.conversations).mockResolvedValue([]);
  vi.mocked(api.transcript).mockResolvedValue([turn("user", "Hi")]);
});

function startChat(text: string) {
  const chat = new Chat();
  const reply = deferred<Reply>();
  vi.mocked(api.send).mockReturnValue(reply.promise);
  chat.draft = text;
  const sent = chat.send();
  const emit = (event: ChatEvent) => vi.mocked(api.send).mock.lastCall?.[2](event);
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
  expect(api.deleteMemory).not.toHaveBeenCalled();
});

test("a failed send keeps the text, and what was typed meanwhile", async () => {
  const { chat, reply, sent } = startChat("Hi");
  chat.draft = "And more";
  reply.reject({ code: "disk_full", message: "The disk is full." });
  await sent;
  expect(chat.draft).toBe("Hi\nAnd more");
  expect(chat.sending.error?.code).toBe("disk_full");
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

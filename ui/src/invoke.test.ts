import { expect, test, vi } from "vitest";
import { Channel, invoke } from "./invoke";

const engine = vi.hoisted(() => ({ answer: {} as unknown }));

vi.mock("@tauri-apps/api/core", () => ({
  Channel: class {
    constructor(readonly onmessage: unknown) {}
  },
  invoke: async (command: string, sent: { texts: string[] }) =>
    command === "addressed" ? sent.texts.map((text) => `Said: ${text}`) : engine.answer,
}));
vi.stubGlobal("reportError", vi.fn());

test("memories are addressed at any depth, and messages and metadata are not", async () => {
  const untouched = { quote: "User", metadata: { memory: "User" } };
  engine.answer = { rows: [{ memory: { memory: "a", ...untouched } }], revisions: ["b"] };
  expect(await invoke("list")).toEqual({
    rows: [{ memory: { memory: "Said: a", ...untouched } }],
    revisions: ["Said: b"],
  });
});

test("a channel's messages stay in order, and come before the answer", async () => {
  const heard: unknown[] = [];
  const channel = new Channel((message) => heard.push(message));
  engine.answer = null;
  channel.onmessage({ memory: "a" });
  channel.onmessage("next");
  await invoke("send");
  expect(heard).toEqual([{ memory: "Said: a" }, "next"]);
});

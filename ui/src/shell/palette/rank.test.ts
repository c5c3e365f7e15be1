// The command that the user most likely means comes first.
import { expect, test } from "vitest";
import { rank } from "./rank";

const COMMANDS = [
  { label: "Import", also: "files chatgpt" },
  { label: "New private chat" },
  { label: "Chat" },
  { label: "Privacy", also: "erase" },
];

test.each([
  ["", ["Import", "New private chat", "Chat", "Privacy"]],
  ["CHAT", ["Chat", "New private chat", "Import"]],
  ["pri", ["Privacy", "New private chat"]],
  ["ch new", ["New private chat"]],
  ["erase", ["Privacy"]],
  ["hat", []],
  ["(*", []],
])("%j finds %j", (words, labels) => {
  expect(rank(COMMANDS, words).map(({ label }) => label)).toEqual(labels);
});

// Shortcuts work on other keyboards than the English one, and only with their own modifiers.
import { expect, test, vi } from "vitest";
import { isPressed } from "./shortcut";

const NONE = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
const CTRL = { ...NONE, ctrlKey: true };

test.each([
  ["Mod+K", { ...CTRL, key: "k", code: "KeyK" }, true],
  ["Mod+K", { ...NONE, key: "k", code: "KeyK" }, false],
  ["Mod+K", { ...CTRL, key: "л", code: "KeyK" }, true],
  ["Mod+K", { ...CTRL, key: "t", code: "KeyK" }, false],
  ["Mod+N", { ...CTRL, shiftKey: true, key: "N", code: "KeyN" }, false],
  ["Mod+Shift+N", { ...CTRL, shiftKey: true, key: "N", code: "KeyN" }, true],
  ["Mod+2", { ...CTRL, key: "é", code: "Digit2" }, true],
  ["Mod+2", { ...CTRL, altKey: true, key: "@", code: "Digit2" }, false],
  ["Mod+=", { ...CTRL, shiftKey: true, key: "+", code: "Equal" }, true],
  ["?", { ...NONE, shiftKey: true, key: "?", code: "Slash" }, true],
])("%s and %j", (shortcut, press, pressed) => {
  expect(isPressed(shortcut, press)).toBe(pressed);
});

test("a Mac has Cmd for Ctrl, and its own delete key", async () => {
  vi.stubGlobal("navigator", { userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" });
  vi.resetModules();
  const mac = await import("./shortcut");
  vi.unstubAllGlobals();
  const k = { key: "k", code: "KeyK" };
  expect(mac.isPressed("Mod+K", { ...NONE, ...k, metaKey: true })).toBe(true);
  expect(mac.isPressed("Mod+K", { ...CTRL, ...k })).toBe(false);
  expect(mac.withShortcut("Search", "Mod+K")).toBe("Search (⌘K)");
  expect(mac.keyName({ ...NONE, key: "Backspace", code: "Backspace" })).toBe("D");
});

// What each change of passphrase asks for, and what it sends.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import { PassphraseForm } from "./passphrase.svelte";

vi.mock("../api");

beforeEach(() => void vi.resetAllMocks());

test("a new passphrase must be typed twice alike", async () => {
  const form = Object.assign(new PassphraseForm("set"), { next: "thyme", again: "thy" });
  expect([form.differs, await form.send(), form.differs]).toEqual([false, false, true]);
  form.again = "thyme ";
  expect([form.differs, await form.send()]).toEqual([true, false]);
  expect(api.changePassphrase).not.toHaveBeenCalled();
});

test.each([
  ["set", null, " new "],
  ["change", "old", " new "],
  ["remove", "old", null],
] as const)("to %s it sends %s and %s, exactly as typed", async (intent, old, next) => {
  const form = Object.assign(new PassphraseForm(intent), {
    old: "old",
    next: " new ",
    again: " new ",
  });
  expect(await form.send()).toBe(true);
  expect(api.changePassphrase).toHaveBeenCalledWith(old, next);
});

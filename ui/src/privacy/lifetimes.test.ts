// A lifetime that would erase something, now or later, is never saved unasked.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import { lifetimeOptions, LifetimesForm } from "./lifetimes.svelte";

vi.mock("../api");

let form: LifetimesForm;

beforeEach(async () => {
  vi.resetAllMocks();
  vi.mocked(api.lifetimes).mockResolvedValue({ message_days: 90, deleted_days: null });
  vi.mocked(api.overdue).mockResolvedValue({ messages: 0, memories: 0 });
  form = new LifetimesForm();
  await form.saved.refresh();
});

test("a shorter one waits for confirmation, and survives a reload meanwhile", async () => {
  form.edit("deleted_days", 30);
  await form.saved.refresh();
  await form.submit();
  expect(api.setLifetimes).not.toHaveBeenCalled();
  await form.confirm();
  expect(api.setLifetimes).toHaveBeenCalledWith({ message_days: 90, deleted_days: 30 });
  expect([form.proposal, form.changed]).toEqual([null, false]);
});

test("a longer one is saved at once", async () => {
  form.edit("message_days", null);
  await form.submit();
  expect(api.setLifetimes).toHaveBeenCalledWith({ message_days: null, deleted_days: null });
});

test("a lifetime that the command set is among the options", () => {
  expect(lifetimeOptions(45).map(([days]) => days)).toEqual([null, 7, 30, 45, 90, 365, 730]);
});

// Thousands of conversations are read only as far as they are shown.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import { Conversations } from "./conversations.svelte";
import { periodOf } from "./period";

vi.mock("../api");

test("it grows a page at a time, past what one call may ask for, to its end", async () => {
  const all = Array.from({ length: 600 }, (_, n) => ({ id: `c${n}`, title: "", updated_at: "" }));
  vi.mocked(api.conversations).mockImplementation(async (offset = 0, limit = 0) =>
    all.slice(offset, offset + Math.min(limit, api.MOST_ROWS)),
  );
  const conversations = new Conversations();
  await conversations.list.refresh();
  expect(conversations.list.value).toEqual({ rows: all.slice(0, 60), more: true });
  for (let page = 1; page < 10; page += 1) await conversations.showMore();
  expect(conversations.list.value).toEqual({ rows: all, more: false });
});

test.each([
  ["2025-03-10T00:05", "Today"],
  ["2025-03-09T23:55", "Yesterday"],
  ["2025-03-04T01:00", "Past week"],
  ["2025-03-03T23:00", "Past month"],
  ["2025-01-01T00:00", "Earlier this year"],
  ["2024-12-31T23:00", "2024"],
])("%s goes under %s", (time, heading) => {
  expect(periodOf(time, Date.parse("2025-03-10T09:00"))).toBe(heading);
});

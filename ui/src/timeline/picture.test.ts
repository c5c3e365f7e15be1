// A small vault is drawn whole, and a large one never sends more than a few rows a category.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import { readPicture } from "./picture";

vi.mock("../api");

async function limitsAsked(total: number): Promise<number[]> {
  const timeline = vi.mocked(api.timeline).mockReset();
  timeline.mockResolvedValue({
    first_day: "2024",
    last_day: "2024",
    months: [{ month: "2024-01", count: total }],
    groups: [{ category: "work", total, holding: total, upcoming: 0, spans: [] }],
  });
  await readPicture({ clock: "true", day: "2024-06-15", category: null, words: "" });
  return timeline.mock.calls.map(([{ limit }]) => limit);
}

test("only a small vault is asked for the rest of its facts", async () => {
  expect(await limitsAsked(40)).toEqual([6, 100]);
  expect(await limitsAsked(100_000)).toEqual([6]);
});

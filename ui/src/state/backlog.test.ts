// The queue's progress, worked out from estimates of what is left.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import { Backlog } from "./backlog.svelte";

vi.mock("../api");

test("progress is of the most that was left since the queue was last empty", async () => {
  const backlog = new Backlog();
  const seen = [];
  for (const left of [100, 40, 0, 10]) {
    vi.mocked(api.queue).mockResolvedValue({
      waiting: left,
      unembedded: 0,
      failed: [],
      blocked: null,
      paused: false,
      seconds_left: left,
    });
    await backlog.status.refresh();
    seen.push(`${backlog.progress.done}/${backlog.progress.total}`);
  }
  expect(seen).toEqual(["0/100", "60/100", "0/0", "0/10"]);
});

// Search asks once for each pause in typing, and shows only the latest query's answer.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { Memory } from "../bindings";
import { deferred, memory } from "../testing/samples";
import { PAUSE_MS, Search } from "./search.svelte";

vi.mock("../api");

beforeEach(() => {
  vi.resetAllMocks();
  vi.useFakeTimers();
});
afterEach(() => vi.useRealTimers());

async function type(search: Search, ...texts: string[]) {
  for (const text of texts) search.text = text;
  await vi.advanceTimersByTimeAsync(PAUSE_MS);
}

test("typing without a pause asks once", async () => {
  vi.mocked(api.searchMemories).mockResolvedValue([]);
  const search = new Search();
  await type(search, "d", "do", "dog ");
  expect(api.searchMemories).toHaveBeenCalledExactlyOnceWith("dog");
  expect(search.pending).toBe(false);
});

test("a slow answer to an earlier query is ignored", async () => {
  const [dog, cat] = [deferred<Memory[]>(), deferred<Memory[]>()];
  vi.mocked(api.searchMemories).mockReturnValueOnce(dog.promise).mockReturnValueOnce(cat.promise);
  const search = new Search();
  await type(search, "dog");
  await type(search, "cat");
  dog.resolve([memory("dog")]);
  await vi.runAllTimersAsync();
  expect([search.results.value, search.pending]).toEqual([undefined, true]);
  cat.resolve([memory("cat")]);
  await vi.runAllTimersAsync();
  expect([search.results.value, search.pending]).toEqual([[memory("cat")], false]);
});

test("clearing the text cancels the search", async () => {
  await type(new Search(), "dog", "");
  expect(api.searchMemories).not.toHaveBeenCalled();
});

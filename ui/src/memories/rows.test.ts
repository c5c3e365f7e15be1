// A long list is read a stretch at a time, and the cursor and the selection keep to their memories.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { Listed, MemoryPage } from "../bindings";
import { deferred, listed, refusal } from "../testing/samples";
import { Cursor } from "./cursor.svelte";
import { PAUSE_MS, Rows } from "./rows.svelte";

vi.mock("../api");

const counts = { unreviewed: 0, confirmed: 0, expired: 0, held: 0, superseded: 0, deleted: 0 };
const settle = () => vi.advanceTimersByTimeAsync(0);
const ticked = ({ selection }: Cursor) => selection.targets.map(({ id }) => id);
let vault: string[];

beforeEach(() => {
  vi.resetAllMocks();
  vi.useFakeTimers();
  vault = Array.from({ length: 100_000 }, (_, index) => `fact ${index}`);
  vi.mocked(api.browseMemories).mockImplementation(async ({ words }, _order, offset, limit) => {
    const found = vault.filter((text) => text.includes(words));
    const rows = found.slice(offset, offset + limit).map((text) => listed(text));
    return { rows, total: found.length, counts };
  });
});
afterEach(() => vi.useRealTimers());

async function ask(words = "", rows = new Rows()): Promise<Rows> {
  rows.ask({ ...api.EVERY_MEMORY, states: ["unreviewed"], words }, "newest");
  await settle();
  return rows;
}

test("a drag of the scroll bar reads only where it ends", async () => {
  const rows = await ask();
  for (let first = 0; first <= 70_000; first += 1000) rows.see(first, first + 20);
  await settle();
  expect(api.browseMemories).toHaveBeenCalledTimes(2);
  expect([rows.length, rows.at(70_005)?.memory.id, rows.at(0)]).toEqual([
    100_000,
    "fact 70005",
    undefined,
  ]);
});

test("a steady scroll finds its rows already read", async () => {
  const rows = await ask();
  for (let first = 0; first < 600; first += 10) {
    rows.see(first, first + 20);
    expect(rows.at(first + 19)?.memory.id).toBe(`fact ${first + 19}`);
    await settle();
  }
  expect(vi.mocked(api.browseMemories).mock.calls.length).toBeLessThan(20);
});

test("exact matches come at once, and similar ones after a pause in typing", async () => {
  vi.mocked(api.similarMemories).mockResolvedValue([listed("a cousin"), listed("fact 99999")]);
  const rows = await ask("fact 99999", await ask("fact 9999"));
  expect([rows.length, rows.searching]).toEqual([1, true]);
  await vi.advanceTimersByTimeAsync(PAUSE_MS);
  expect(api.similarMemories).toHaveBeenCalledOnce();
  expect([rows.length, rows.at(1)?.memory.id, rows.searching]).toEqual([2, "a cousin", false]);
});

test("a slow answer to an earlier search is ignored", async () => {
  const slow = deferred<Listed[]>();
  vi.mocked(api.similarMemories).mockReturnValueOnce(slow.promise);
  const rows = await ask("dog");
  await vi.advanceTimersByTimeAsync(PAUSE_MS);
  await ask("cat", rows);
  slow.resolve([listed("a dog")]);
  await settle();
  expect([rows.length, rows.searching]).toEqual([0, true]);
});

test("without the models, the exact matches stay", async () => {
  vi.mocked(api.similarMemories).mockRejectedValue(refusal("model_missing"));
  const rows = await ask("fact 99999");
  await vi.advanceTimersByTimeAsync(PAUSE_MS);
  expect([rows.length, rows.searching, rows.similar.error?.code]).toEqual([
    1,
    false,
    "model_missing",
  ]);
});

test("the cursor follows its memory, and passes to the next when that goes", async () => {
  const rows = await ask();
  const cursor = new Cursor(rows);
  cursor.move(3);
  vault.unshift("news");
  await rows.refresh();
  cursor.settle();
  expect([cursor.index, cursor.row?.memory.id]).toEqual([4, "fact 3"]);
  vault.splice(4, 1);
  await rows.refresh();
  cursor.settle();
  expect(cursor.row?.memory.id).toBe("fact 4");
});

test("a range grows and shrinks, and keeps what was ticked before it", async () => {
  const cursor = new Cursor(await ask());
  cursor.toggle(0);
  cursor.move(5);
  await cursor.extend(7);
  await cursor.extend(4);
  expect(ticked(cursor)).toEqual(["fact 0", "fact 4", "fact 5"]);
});

test("selecting all reads rows out of sight, as many as one decision takes", async () => {
  const cursor = new Cursor(await ask());
  await cursor.tickAll();
  expect([cursor.selection.size, cursor.selection.full]).toEqual([api.MOST_ROWS, true]);
});

test("selecting all leaves out what is only similar in meaning", async () => {
  vi.mocked(api.similarMemories).mockResolvedValue([listed("a cousin")]);
  const rows = await ask("fact 99999");
  await vi.advanceTimersByTimeAsync(PAUSE_MS);
  const cursor = new Cursor(rows);
  await cursor.tickAll();
  expect([rows.length, ticked(cursor)]).toEqual([2, ["fact 99999"]]);
});

test("a selection that arrives after the list has changed is dropped", async () => {
  const cursor = new Cursor(await ask());
  const page = deferred<MemoryPage>();
  vi.mocked(api.browseMemories).mockReturnValueOnce(page.promise);
  const ticking = cursor.tickAll();
  cursor.reset();
  page.resolve({ rows: [listed("fact 0")], total: 1, counts });
  await ticking;
  expect(ticked(cursor)).toEqual([]);
});

test("a double press acts once, and a refusal keeps the selection", async () => {
  const cursor = new Cursor(await ask());
  cursor.toggle(2);
  const work = vi.fn().mockRejectedValue(refusal("vault_busy"));
  await Promise.all([cursor.run(work), cursor.run(work)]);
  expect(work).toHaveBeenCalledOnce();
  expect(ticked(cursor)).toEqual(["fact 2"]);
});

test("a ticked memory that leaves the list is unticked, and the others are kept fresh", async () => {
  const cursor = new Cursor(await ask());
  cursor.toggle(1);
  cursor.toggle(2);
  vi.mocked(api.stillListed).mockResolvedValue([listed("fact 2", { state: "confirmed" }).memory]);
  await cursor.checkTicks();
  expect(cursor.selection.targets).toMatchObject([{ id: "fact 2", state: "confirmed" }]);
});

// A query shows the newest answer, and never one that was asked for before a reset.
import { expect, test, vi } from "vitest";
import { deferred, settled } from "../testing/samples";
import { Query } from "./query.svelte";

test("a burst of changes during a read costs one more read", async () => {
  const first = deferred<string>();
  const read = vi.fn().mockReturnValueOnce(first.promise).mockResolvedValue("new");
  const query = new Query<string>(read);
  void query.refresh();
  await settled();
  const burst = Promise.all([query.refresh(), query.refresh(), query.refresh()]);
  first.resolve("old");
  await burst;
  expect(read).toHaveBeenCalledTimes(2);
  expect(query.value).toBe("new");
});

test("an answer from before a reset is never shown", async () => {
  const early = deferred<string>();
  const query = new Query<string>(
    vi.fn().mockReturnValueOnce(early.promise).mockReturnValue(deferred().promise),
  );
  void query.refresh();
  await settled();
  void query.reset();
  early.resolve("erased words");
  await settled();
  expect(query.value).toBeUndefined();
});

test("a failure replaces the value until a read succeeds", async () => {
  const gone = { code: "not_found", message: "No such memory." };
  const query = new Query(
    vi.fn().mockResolvedValueOnce("old").mockRejectedValueOnce(gone).mockResolvedValue("new"),
  );
  await query.refresh();
  await query.refresh();
  expect([query.value, query.error]).toEqual([undefined, gone]);
  await query.refresh();
  expect([query.value, query.error]).toEqual(["new", null]);
});

test.each(["bad arguments", new TypeError("bad arguments")])(
  "%o keeps its message",
  async (thrown) => {
    const query = new Query(() => Promise.reject(thrown));
    await query.refresh();
    expect(query.error).toEqual({ code: "internal", message: "bad arguments" });
  },
);

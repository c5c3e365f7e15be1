// An import stores only what the user has seen surveyed, and a stop is no failure.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { ImportReport } from "../bindings";
import { deferred, refusal, report, settled } from "../testing/samples";
import { Importer } from "./importer.svelte";

vi.mock("../api");

let importer: Importer;

function nextRead() {
  const read = deferred<ImportReport>();
  vi.mocked(api.importChosen).mockReturnValueOnce(read.promise);
  return read;
}

const stored = () =>
  vi
    .mocked(api.importChosen)
    .mock.calls.filter(([, , , dryRun]) => !dryRun)
    .map(([since, until]) => ({ since, until }));

beforeEach(async () => {
  vi.resetAllMocks();
  vi.mocked(api.importChosen).mockResolvedValue(report());
  importer = new Importer();
  await importer.choose(async () => ["chats.zip"]);
  await settled();
});

test("choosing stores nothing, and a dismissed dialog keeps the choice", async () => {
  await importer.choose(async () => null);
  expect([importer.names, importer.canImport, stored()]).toEqual([["chats.zip"], true, []]);
});

function type(since: string) {
  importer.typed.since = since;
}

test("one press counts the new dates and imports them, and a stale survey is cut short", async () => {
  const stale = nextRead();
  type("2023");
  importer.narrow();
  await settled();
  vi.mocked(api.stopImport).mockClear();
  type(" 2024 ");
  const started = importer.start();
  await settled();
  expect(api.stopImport).toHaveBeenCalledOnce();
  expect(stored()).toEqual([]);

  stale.reject(refusal("cancelled"));
  await started;
  expect(stored()).toEqual([{ since: "2024", until: null }]);
  expect([importer.names, importer.report]).toEqual([null, report()]);
});

test("nothing is imported if the dates are refused, or the user cancels while they are counted", async () => {
  nextRead().reject(refusal("invalid_input"));
  type("Smarch");
  await importer.start();
  expect(importer.canImport).toBe(false);

  type("2024");
  const started = importer.start();
  importer.forget();
  await started;
  expect(stored()).toEqual([]);
});

test("who the user is goes with the import, and not with the next files", async () => {
  importer.goBy("Ines");
  await settled();
  await importer.start();
  expect(api.importChosen).toHaveBeenCalledWith(null, null, "Ines", false, expect.anything());
  expect(importer.me).toBe(null);
});

test("a note that has only lost a passage can be imported", async () => {
  nextRead().resolve(report({ conversations: 0, messages: 0, edited: 1 }));
  await importer.choose(async () => ["diary.md"]);
  await settled();
  expect(importer.canImport).toBe(true);
});

test("files with nothing new cannot be imported", async () => {
  nextRead().resolve(report({ conversations: 0, messages: 0, known: 2 }));
  await importer.choose(async () => ["again.zip"]);
  await settled();
  expect(importer.canImport).toBe(false);
});

test("no other files are taken while an import runs", async () => {
  nextRead();
  void importer.start();
  const pick = vi.fn();
  await importer.choose(pick);
  expect(pick).not.toHaveBeenCalled();
});

test.each([
  ["cancelled", true, undefined],
  ["disk_full", false, "disk_full"],
] as const)("an import that ends as %s can be taken up again", async (code, stopped, error) => {
  nextRead().reject(refusal(code));
  await importer.start();
  await settled();
  expect([importer.stopped, importer.importing.error?.code, importer.canImport]).toEqual([
    stopped,
    error,
    true,
  ]);
});

// When the first-run screen shows, and which ends of a download count as errors.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import { Setup } from "./setup.svelte";

vi.mock("../api");

const MISSING = {
  name: "chat",
  purpose: "Writes replies",
  licence: "Apache-2.0",
  revision: "r",
  download_bytes: 2,
  disk_bytes: 1,
  installed: false,
};
let setup: Setup;

beforeEach(async () => {
  vi.mocked(api.models).mockResolvedValue([MISSING]);
  setup = new Setup();
  await setup.models.refresh();
});

test("it can be skipped and reopened, and offers a first step once the models are in", async () => {
  expect(setup.shown).toBe(true);
  setup.skip();
  expect(setup.shown).toBe(false);
  setup.open();
  expect(setup.shown).toBe(true);
  vi.mocked(api.pullModels).mockResolvedValue([{ ...MISSING, installed: true }]);
  await setup.start(false);
  expect([setup.shown, setup.ready]).toEqual([true, true]);
  setup.skip();
  expect(setup.shown).toBe(false);
});

test("the bar weighs each model by its size, and only moves on", async () => {
  const small = { ...MISSING, name: "small", download_bytes: 1 };
  const large = { ...MISSING, name: "large", download_bytes: 9 };
  vi.mocked(api.models).mockResolvedValue([small, large]);
  await setup.models.refresh();
  const shares: number[] = [];
  vi.mocked(api.pullModels).mockImplementation(async (_fromFolder, report) => {
    for (const [model, stage, done] of [
      ["small", "downloading", 10],
      ["large", "downloading", 5],
      ["large", "verifying", 1],
      ["large", "downloading", 10],
      ["large", "quantizing", 10],
    ] as const) {
      report({ model, stage, done, total: 10 });
      shares.push(Math.round(100 * setup.share));
    }
    return [];
  });
  await setup.start(false);
  expect(shares).toEqual([8, 46, 46, 82, 100]);
});

test.each([
  ["cancelled", undefined],
  ["download_failed", "download_failed"],
])("a download that ends as %s leaves the error %s", async (code, shown) => {
  vi.mocked(api.pullModels).mockRejectedValue({ code, message: "It stopped." });
  await setup.start(false);
  expect([setup.pull.error?.code, setup.shown]).toEqual([shown, true]);
});

test("a folder that fails is remembered as the user's choice, and one that is dismissed is not", async () => {
  vi.mocked(api.pullModels).mockRejectedValue({ code: "invalid_input", message: "No models." });
  await setup.start(true);
  expect([setup.fromFolder, setup.size]).toEqual([true, "disk_bytes"]);
  vi.mocked(api.pullModels).mockRejectedValue({ code: "cancelled", message: "No folder." });
  await setup.start(true);
  expect([setup.fromFolder, setup.size]).toEqual([false, "download_bytes"]);
});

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

test("it can be skipped and reopened, and closes once the models are in", async () => {
  expect(setup.shown).toBe(true);
  setup.skip();
  expect(setup.shown).toBe(false);
  setup.open();
  expect(setup.shown).toBe(true);
  vi.mocked(api.pullModels).mockResolvedValue([{ ...MISSING, installed: true }]);
  await setup.start(false);
  expect(setup.shown).toBe(false);
});

test.each([
  ["cancelled", undefined],
  ["download_failed", "download_failed"],
])("a download that ends as %s leaves the error %s", async (code, shown) => {
  vi.mocked(api.pullModels).mockRejectedValue({ code, message: "It stopped." });
  await setup.start(false);
  expect([setup.pull.error?.code, setup.shown]).toEqual([shown, true]);
});

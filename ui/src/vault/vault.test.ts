// The vault's phases, and what the page still holds once it has closed.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { Reply } from "../bindings";
import { chat } from "../chat/chat.svelte";
import { erasure } from "../erase/erasure.svelte";
import { importer } from "../import/importer.svelte";
import { copies } from "../privacy/copies.svelte";
import { deferred, refusal, report, settled, turn } from "../testing/samples";
import { Recovery } from "./recovery.svelte";
import { vault } from "./vault.svelte";

vi.mock("../api");

beforeEach(async () => {
  vi.resetAllMocks();
  vi.mocked(api.isEncrypted).mockResolvedValue(true);
  await vault.open();
  vi.mocked(api.watch).mockClear();
});

test.each([
  ["locked", "locked"],
  ["wrong_passphrase", "locked"],
  ["vault_damaged", "failed"],
] as const)("a vault that opens as %s is %s", async (code, phase) => {
  vi.mocked(api.watch).mockRejectedValue(refusal(code));
  await vault.open();
  expect(vault.phase.kind).toBe(phase);
});

test("a wrong passphrase leaves it locked, and the right one opens it", async () => {
  await vault.lock();
  vi.mocked(api.unlock).mockRejectedValueOnce(refusal("wrong_passphrase"));
  await expect(vault.unlock("wrong")).rejects.toEqual(refusal("wrong_passphrase"));
  expect(vault.phase.kind).toBe("locked");
  await vault.unlock("right");
  expect(vault.phase.kind).toBe("open");
});

test("locking drops every word, even of a message that the stopped reply gives back", async () => {
  vi.mocked(api.transcript).mockResolvedValue([turn("user", "My dog is Pico")]);
  vi.mocked(api.importChosen).mockResolvedValue(
    report({ skipped: [{ where: "Pico", reason: "" }] }),
  );
  chat.open("c1");
  erasure.begin({ kind: "text", value: "Pico" });
  copies.backedUp.path = "Pico.backup";
  await importer.choose(async () => ["Pico.zip"]);
  await settled();
  const reply = deferred<Reply>();
  vi.mocked(api.send).mockReturnValue(reply.promise);
  chat.draft = "Is Pico well?";
  void chat.send();

  const locked = vault.lock();
  expect(vault.phase.kind).toBe("locking");
  await settled();
  vi.mocked(api.transcript).mockRejectedValue(refusal("locked"));
  reply.reject(refusal("locked"));
  await locked;
  await settled();
  const held = [
    chat.draft,
    chat.turns,
    chat.exchange,
    erasure.target,
    copies.backedUp.path,
    importer.names,
    importer.survey.value,
  ];
  expect(JSON.stringify(held)).not.toContain("Pico");
  expect(vault.phase.kind).toBe("locked");
});

test("a refused change of passphrase starts the worker again", async () => {
  vi.mocked(api.changePassphrase).mockRejectedValue(refusal("vault_busy"));
  await expect(vault.changePassphrase("old", "new")).rejects.toEqual(refusal("vault_busy"));
  expect(api.watch).toHaveBeenCalledOnce();
  expect(vault.phase.kind).toBe("open");
});

test("a restore asks for a passphrase only once the backup needs one", async () => {
  const recovery = new Recovery();
  vi.mocked(api.chooseBackup).mockResolvedValue("march.backup");
  vi.mocked(api.restoreBackup)
    .mockRejectedValueOnce(refusal("locked"))
    .mockRejectedValueOnce(refusal("wrong_passphrase"));
  await recovery.chooseBackup();
  await recovery.restore("");
  expect([recovery.backupEncrypted, recovery.working.error]).toEqual([true, null]);
  await recovery.restore("wrong");
  expect([recovery.asking, recovery.working.error?.code]).toEqual(["restore", "wrong_passphrase"]);
  await recovery.restore("right");
  expect(recovery.asking).toBe("restored");
  expect(vi.mocked(api.restoreBackup).mock.calls).toEqual([[null], ["wrong"], ["right"]]);
});

test("once all data is removed, no vault is opened", async () => {
  vi.mocked(api.removeAll).mockResolvedValue([["vault"], null]);
  await vault.removeAll(false);
  expect(vault.phase).toEqual({ kind: "removed", places: ["vault"], error: null });
  expect(api.watch).not.toHaveBeenCalled();
});

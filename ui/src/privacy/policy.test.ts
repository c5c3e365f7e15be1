// A change to a rule keeps the rest of it, and a refusal is shown beside it.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import type { Policy, Rule } from "../bindings";
import { refusal } from "../testing/samples";
import { PolicyForm } from "./policy.svelte";

vi.mock("../api");

const about = { category: "health" } as const;
const HELD: Rule = { about, handling: "hold", lifetime_days: 30 };
const policyOf = (rule: Rule): Policy => ({
  rules: [rule],
  forbidden_names: 0,
  lifetimes: { message_days: null, deleted_days: null },
});
let form: PolicyForm;

beforeEach(async () => {
  vi.mocked(api.policy).mockResolvedValue(policyOf(HELD));
  vi.mocked(api.setRule).mockImplementation(async (rule) => policyOf(rule));
  form = new PolicyForm();
  await form.saved.refresh();
});

test("two quick changes to one rule both count", async () => {
  void form.change(about, { handling: "remember" });
  await form.change(about, { lifetime_days: 90 });
  expect(form.saved.value?.rules).toEqual([{ about, handling: "remember", lifetime_days: 90 }]);
});

test("what is never remembered loses its lifetime, which the engine would refuse", async () => {
  await form.change(about, { handling: "never" });
  expect(api.setRule).toHaveBeenLastCalledWith({ about, handling: "never", lifetime_days: null });
});

test("a refused change leaves the rule as it was, and does not stop the next", async () => {
  vi.mocked(api.setRule).mockRejectedValueOnce(refusal("disk_full"));
  await form.change(about, { handling: "never" });
  expect([form.refused?.key, form.saved.value?.rules]).toEqual(["health", [HELD]]);
  await form.change(about, { handling: "never" });
  expect(form.refused).toBeNull();
});

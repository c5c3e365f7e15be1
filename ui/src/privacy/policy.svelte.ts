// The rules on what may be remembered, each saved as soon as it is changed.
import * as api from "../api";
import type { About, Policy, Rule } from "../bindings";
import { nameOf } from "../memory/rules";
import { toFailure, type Failure } from "../state/failure";
import { Query } from "../state/query.svelte";
import { toast } from "../state/toast.svelte";

export class PolicyForm {
  readonly saved = new Query(api.policy);
  /** The last change that was refused, and what it was about. */
  refused = $state.raw<{ key: string; error: Failure } | null>(null);
  #saving: Promise<unknown> = Promise.resolve();

  /** It builds on the rule as saved by then, so that two quick changes both count. */
  change(about: About, fields: Partial<Omit<Rule, "about">>): Promise<void> {
    return this.#save(about, "Changed", (saved) => {
      const rule: Rule = { about, handling: "never", lifetime_days: null, ...saved, ...fields };
      return api.setRule(rule.handling === "never" ? { ...rule, lifetime_days: null } : rule);
    });
  }

  remove(about: About): Promise<void> {
    return this.#save(about, "Removed", () => api.removeRule(about));
  }

  async #save(about: About, done: string, write: (saved?: Rule) => Promise<Policy>): Promise<void> {
    this.#saving = this.#saving.then(async () => {
      try {
        const saved = this.saved.value?.rules.find((rule) => keyOf(rule.about) === keyOf(about));
        this.saved.value = await write(saved);
        this.refused = null;
        toast.show(`${done} the rule on ${nameOf(about)}`, () =>
          saved ? api.setRule(saved) : api.removeRule(about),
        );
      } catch (thrown) {
        this.refused = { key: keyOf(about), error: toFailure(thrown) };
      }
    });
    await this.#saving;
  }
}

export function keyOf(about: About): string {
  return "topic" in about ? `topic-${about.topic}` : about.category;
}

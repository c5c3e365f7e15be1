// The rules on what may be remembered, each saved as soon as it is changed.
import * as api from "../api";
import type { About, Policy, Rule } from "../bindings";
import { toFailure, type Failure } from "../state/failure";
import { Query } from "../state/query.svelte";

export class PolicyForm {
  readonly saved = new Query(api.policy);
  /** The last change that was refused, and what it was about. */
  refused = $state.raw<{ key: string; error: Failure } | null>(null);
  #saving: Promise<unknown> = Promise.resolve();

  /** It builds on the rule as saved by then, so that two quick changes both count. */
  change(about: About, fields: Partial<Omit<Rule, "about">>): Promise<void> {
    return this.#save(about, () => {
      const saved = this.saved.value?.rules.find((rule) => keyOf(rule.about) === keyOf(about));
      const rule: Rule = { about, handling: "never", lifetime_days: null, ...saved, ...fields };
      return api.setRule(rule.handling === "never" ? { ...rule, lifetime_days: null } : rule);
    });
  }

  remove(about: About): Promise<void> {
    return this.#save(about, () => api.removeRule(about));
  }

  async #save(about: About, write: () => Promise<Policy>): Promise<void> {
    this.#saving = this.#saving.then(async () => {
      try {
        this.saved.value = await write();
        this.refused = null;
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

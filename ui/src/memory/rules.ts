// What people call a rule on what may be remembered, and what it does.
import type { About, Handling } from "../bindings";
import { CATEGORY_NAMES } from "./categories";

export const HANDLING_NAMES: Record<Handling, string> = {
  remember: "Remember",
  hold: "Hold for review",
  never: "Never remember",
};

export function nameOf(about: About): string {
  return "topic" in about ? about.topic : CATEGORY_NAMES[about.category];
}

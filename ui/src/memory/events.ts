// Tells an event of a memory's history in words.
import type { Action, Actor, Event, Filing, Period } from "../bindings";
import { formatStated } from "../calendar/format";
import { CATEGORY_NAMES } from "./categories";
import { CLAIM_KINDS, WHOM_NAMES } from "./claims";
import { STATE_NAMES } from "./states";

const ACTIONS: Record<Action, string> = {
  added: "Added",
  sourced: "Heard again",
  corrected: "Corrected",
  confirmed: "Confirmed",
  held: "Held",
  superseded: "Replaced",
  deleted: "Deleted",
  restored: "Restored",
  pinned: "Pinned",
  unpinned: "Unpinned",
  expiry_set: "Set to expire",
  expiry_cleared: "Set to last",
  undone: "Change undone",
  updated: "Updated",
  reverted: "Update undone",
  reapplied: "Update put back",
  withdrawn: "Withdrawn",
  repaired: "Put right",
  both_true: "Kept beside another",
  moved: "Moved to another page",
  merged: "Its page merged",
  renamed: "Its page renamed",
};
const ACTORS: Record<Actor, string> = {
  user: "you",
  extractor: "Rosemary",
  import: "an import",
  client: "a connected program",
};
const DATES = [
  ["valid_from", "True from"],
  ["valid_to", "True until"],
  ["expiration_date", "Expires after"],
] as const;
const FILINGS: [string, (filing: Filing) => string | null][] = [
  ["About", ({ subject }) => subject && WHOM_NAMES[subject]],
  ["Category", ({ categories }) => categories.map((it) => CATEGORY_NAMES[it]).join(", ")],
  ["Kind", ({ kind }) => kind && CLAIM_KINDS[kind].name],
];

export function describe({ action, actor, client }: Event): string {
  if (client && actor === "client") return `${ACTIONS[action]} by ${client}`;
  return `${ACTIONS[action]} by ${ACTORS[actor]}${client ? `, from ${client}` : ""}`;
}

/** What it changed besides the text, where its name does not already say so. */
export function otherChanges({ action, before, after }: Event): string[] {
  if (!before) return [];
  const dates = DATES.filter(([date]) => before[date] !== after[date]).map(
    ([date, name]) => `${name}: ${day(before[date])} → ${day(after[date])}`,
  );
  const changed = [...filings(before.filing, after.filing), ...dates];
  if (changed.length === 0 && before.memory === after.memory) {
    if (action === "updated" || action === "reverted" || action === "reapplied")
      return ["Only the program’s own notes on it changed."];
    // History holds no names, since erasing one would not reach it there.
    if (action === "repaired") return ["Whom it is about, or its date, was settled."];
  }
  return (action === "undone" || action === "repaired") && before.state !== after.state
    ? [`${STATE_NAMES[before.state]} → ${STATE_NAMES[after.state]}`, ...changed]
    : changed;
}

function filings(before: Filing | undefined, after: Filing | undefined): string[] {
  if (!before || !after) return [];
  return FILINGS.filter(([, read]) => read(before) !== read(after)).map(
    ([name, read]) => `${name}: ${read(before) || "none"} → ${read(after) || "none"}`,
  );
}

function day(date: Period | null | undefined): string {
  return date ? formatStated(date) : "no date";
}

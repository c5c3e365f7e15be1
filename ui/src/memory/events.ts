// Tells an event of a memory's history in words.
import type { Action, Actor, Event, Period } from "../bindings";
import { formatStated } from "../calendar/format";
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
  withdrawn: "Withdrawn",
};
const ACTORS: Record<Actor, string> = {
  user: "you",
  extractor: "Rosemary",
  import: "an import",
  client: "a connected program",
};
export const DATES = [
  ["valid_from", "True from"],
  ["valid_to", "True until"],
  ["expiration_date", "Expires after"],
] as const;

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
  const isUpdate = action === "updated" || action === "reverted";
  if (isUpdate && dates.length === 0 && before.memory === after.memory)
    return ["Only the program’s own notes on it changed."];
  return action === "undone" && before.state !== after.state
    ? [`${STATE_NAMES[before.state]} → ${STATE_NAMES[after.state]}`, ...dates]
    : dates;
}

function day(date: Period | null | undefined): string {
  return date ? formatStated(date) : "no date";
}

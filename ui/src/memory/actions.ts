// What can be done to one memory or to many, the same from the list and from a memory's panel.
import type { LucideIcon } from "@lucide/svelte";
import Check from "@lucide/svelte/icons/check";
import Pin from "@lucide/svelte/icons/pin";
import PinOff from "@lucide/svelte/icons/pin-off";
import Trash from "@lucide/svelte/icons/trash";
import Undo from "@lucide/svelte/icons/undo-2";
import * as api from "../api";
import type { Decision, Memory, Period } from "../bindings";
import { hasPassed } from "../calendar/days";
import { formatStated } from "../calendar/format";
import { changes } from "../state/changes.svelte";
import { toast } from "../state/toast.svelte";
import { formatCount } from "../text/amounts";
import { shorten } from "../text/shorten";
import { isBelieved } from "./states";

/** As much of a memory as decides what can be done to it. It holds none of its words. */
export type Target = Pick<Memory, "id" | "state" | "pinned">;

/** For a replaced memory: in place of one that was deleted, or beside the one that replaced it. */
type WayBack = Extract<Decision, "restore" | "both_true">;

export interface Action {
  decision: Decision;
  name: string;
  done: string;
  key: string;
  icon: LucideIcon;
  suits: (target: Target) => boolean;
}

const ACTIONS: Action[] = [
  {
    decision: "confirm",
    name: "Confirm",
    done: "Confirmed",
    key: "C",
    icon: Check,
    suits: ({ state }) => state === "unreviewed" || state === "held",
  },
  {
    decision: "restore",
    name: "Restore",
    done: "Restored",
    key: "R",
    icon: Undo,
    suits: ({ state }) => state === "deleted" || state === "superseded",
  },
  {
    decision: "pin",
    name: "Pin",
    done: "Pinned",
    key: "P",
    icon: Pin,
    suits: ({ state, pinned }) => isBelieved(state) && !pinned,
  },
  {
    decision: "unpin",
    name: "Unpin",
    done: "Unpinned",
    key: "P",
    icon: PinOff,
    suits: ({ state, pinned }) => isBelieved(state) && pinned,
  },
  {
    decision: "delete",
    name: "Delete",
    done: "Deleted",
    key: "D",
    icon: Trash,
    suits: ({ state }) => state !== "deleted",
  },
];

/** Those that suit any of the targets. Of two with one key, the first: a mixed lot is pinned. */
export function actionsFor(targets: Target[]): Action[] {
  return ACTIONS.filter(({ suits }) => targets.some(suits)).filter(
    ({ key }, index, all) => all[index - 1]?.key !== key,
  );
}

/** Leaves out the targets that it does not suit. */
export async function act({ decision, done, suits }: Action, targets: Target[]): Promise<void> {
  const ids = targets.filter(suits).map(({ id }) => id);
  const outcome = `${done} ${formatCount(ids.length, "memory")}`;
  const token = await api.decide(ids, decision);
  offerUndo(outcome, token);
  const replaced = decision === "delete" ? await api.replacedBy(ids) : [];
  if (replaced.length > 0)
    offerBack(`${outcome}, which had replaced`, replaced, "restore", () => api.undo(token));
}

/** Ends `sentence` with the replaced memories, and offers to believe them again. */
export function offerBack(
  sentence: string,
  replaced: Memory[],
  way: WayBack,
  undo?: () => Promise<unknown>,
): void {
  const [only] = replaced;
  const isOne = only !== undefined && replaced.length === 1;
  const named = isOne ? `“${shorten(only.memory, 60)}”` : formatCount(replaced.length, "memory");
  const label = isOne ? "Bring it back" : "Bring them back";
  toast.show(`${sentence} ${named}`, undo, { label, take: () => bringBack(replaced, way) });
}

export async function bringBack(replaced: Memory[], way: WayBack): Promise<void> {
  const ids = replaced.map(({ id }) => id);
  offerUndo(`Restored ${formatCount(ids.length, "memory")}`, await api.decide(ids, way));
}

export async function expire(targets: Target[], date: Period | null): Promise<void> {
  const ids = targets.map(({ id }) => id);
  const outcome =
    date === null
      ? "will not expire"
      : hasPassed(date, new Date())
        ? "expired"
        : `will expire after ${formatStated(date)}`;
  offerUndo(`${formatCount(ids.length, "memory")} ${outcome}`, await api.expireMemories(ids, date));
}

function offerUndo(text: string, token: api.UndoToken): void {
  toast.show(text, () => api.undo(token));
  changes.announce();
}

// What can be done to one memory or to many, the same from the list and from a memory's panel.
import type { LucideIcon } from "@lucide/svelte";
import Check from "@lucide/svelte/icons/check";
import Pin from "@lucide/svelte/icons/pin";
import PinOff from "@lucide/svelte/icons/pin-off";
import Trash from "@lucide/svelte/icons/trash";
import Undo from "@lucide/svelte/icons/undo-2";
import * as api from "../api";
import type { Added, Decision, Memory, Period, Repair } from "../bindings";
import { hasPassed } from "../calendar/days";
import { formatStated } from "../calendar/format";
import type { Step } from "../state/steps.svelte";
import { toast } from "../state/toast.svelte";
import { undoably } from "../state/undoably";
import { formatCount } from "../text/amounts";
import { shorten } from "../text/shorten";
import { isBelieved } from "./states";

/** As much of a memory as decides what can be done to it, and names it afterwards. */
export type Target = Pick<Memory, "id" | "memory" | "state" | "pinned">;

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

export const isActionKey = (key: string) => ACTIONS.some((action) => action.key === key);

/** One memory by its words, and several by their number. */
export function nameOf(targets: Pick<Memory, "memory">[]): string {
  const [only] = targets;
  if (!only || targets.length > 1) return formatCount(targets.length, "memory");
  return `“${shorten(only.memory, 60)}”`;
}

/** Leaves out the targets that it does not suit. */
export async function act({ decision, done, suits }: Action, targets: Target[]): Promise<void> {
  const suited = targets.filter(suits);
  const ids = suited.map(({ id }) => id);
  const step = await undoably(`${done} ${nameOf(suited)}`, () => api.decide(ids, decision));
  if (!step || decision !== "delete") return;
  const replaced = await api.replacedBy(ids);
  if (replaced.length > 0 && toast.note?.step === step)
    offerBack(`${step.done}, which had replaced`, replaced, "restore", step);
}

/** Ends `sentence` with the replaced memories, and offers to believe them again. */
export function offerBack(sentence: string, replaced: Memory[], way: WayBack, step?: Step): void {
  const label = replaced.length === 1 ? "Bring it back" : "Bring them back";
  const offer = { label, take: () => bringBack(replaced, way) };
  toast.tell(`${sentence} ${nameOf(replaced)}`, step, offer);
}

export async function bringBack(replaced: Memory[], way: WayBack): Promise<void> {
  const ids = replaced.map(({ id }) => id);
  await undoably(`Restored ${nameOf(replaced)}`, () => api.decide(ids, way));
}

export async function expire(targets: Target[], date: Period | null): Promise<void> {
  const [ids, named] = [targets.map(({ id }) => id), nameOf(targets)];
  const done =
    date === null
      ? `Set ${named} never to expire`
      : hasPassed(date, new Date())
        ? `Expired ${named}`
        : `Set ${named} to expire after ${formatStated(date)}`;
  await undoably(done, () => api.expireMemories(ids, date));
}

/** Runs an add, and offers back what that replaced. */
export async function addUndoably(
  add: () => Promise<[Added, api.UndoToken | null]>,
): Promise<Added> {
  let added!: Added;
  const done = () => {
    const learned = added.results.filter(({ id }) => !added.repeated.includes(id));
    if (learned.length > 0) return `Added ${nameOf(learned)}`;
    if (added.results.length > 0) return `Repeated ${nameOf(added.results)}`;
    return `Ended ${nameOf(added.replaced)}`;
  };
  const step = await undoably(done, async () => {
    const outcome = await add();
    [added] = outcome;
    return outcome[1];
  });
  if (step && added.replaced.length > 0) {
    const sentence = added.results.length > 0 ? `${step.done}, which replaced` : "That ended";
    offerBack(sentence, added.replaced, "both_true", step);
  }
  return added;
}

export async function correct(memory: Target, text: string, afterUndo?: () => void): Promise<void> {
  const done = `Corrected ${nameOf([memory])}`;
  await undoably(done, () => api.editMemory(memory.id, text), afterUndo);
}

/** `done` names the repair for the user. */
export async function repair({ id }: Target, change: Repair, done: string): Promise<void> {
  await undoably(done, () => api.repair(id, change));
}

export async function undoUpdate(memory: Target): Promise<void> {
  await undoably(`Took back the update to ${nameOf([memory])}`, () => api.undoUpdate(memory.id));
}

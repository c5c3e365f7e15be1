// Makes a change in the vault, tells of it, and puts it on the stack.
import * as api from "../api";
import { changes } from "./changes.svelte";
import { steps, type Step } from "./steps.svelte";
import { toast } from "./toast.svelte";

/** `done` names the change, and may wait to be worded until that is made. Gives no step if nothing changed. */
export function undoably(
  done: string | (() => string),
  change: () => Promise<api.UndoToken | null>,
  afterUndo?: () => void,
): Promise<Step | undefined> {
  return steps.inTurn(async () => {
    const { era } = steps;
    const token = await change();
    changes.announce();
    if (token === null || era !== steps.era) return undefined;
    toast.show(typeof done === "string" ? done : done(), async () => {
      await api.undo(token);
      afterUndo?.();
    });
    return steps.next;
  });
}

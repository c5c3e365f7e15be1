// Undo and redo, for whatever the user last did: typing in a field, or a change on the stack.
import { isDialogOpen, isTyping } from "../controls/keys";
import { steps } from "../state/steps.svelte";
import { toast } from "../state/toast.svelte";
import { shorten } from "../text/shorten";

/** For each field, how many steps had been taken when it was last typed in. */
const typedAt = new WeakMap<EventTarget, number>();

export function noteTyping({ target }: Event): void {
  if (target) typedAt.set(target, steps.taken);
}

export function undo(): void {
  if (isTypingNext()) edit("undo");
  else if (!isDialogOpen()) void toast.undo();
}

export function redo(): void {
  edit("redo");
}

/** What `undo` would do now. */
export function describeUndo(): string {
  const { next } = steps;
  if (isTypingNext()) return "Undo typing";
  return next && !isDialogOpen() ? `Undo: ${shorten(next.done, 70)}` : "Undo";
}

/** A field that has just been emptied has its text to get back. */
function isTypingNext(): boolean {
  const field = document.activeElement;
  const isText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return isText && isTyping(field) && (field.value !== "" || typedAt.get(field) === steps.taken);
}

// WebKitGTK binds no key to a field's own history, and nothing newer than this call reaches it.
function edit(command: "undo" | "redo"): void {
  if (isTyping(document.activeElement)) document.execCommand(command);
}

// Undo and redo, for whatever the user last did: a decision that the toast offers back, or typing.
import { isDialogOpen, isTyping } from "../controls/keys";
import { toast } from "../state/toast.svelte";

export function undo(): void {
  const field = document.activeElement;
  const holdsText = isTyping(field) && field !== null && "value" in field && field.value !== "";
  if (toast.note?.undo && !holdsText && !isDialogOpen()) void toast.undo();
  else edit("undo");
}

export function redo(): void {
  edit("redo");
}

// WebKitGTK binds no key to a field's own history, and nothing newer than this call reaches it.
function edit(command: "undo" | "redo"): void {
  if (isTyping(document.activeElement)) document.execCommand(command);
}

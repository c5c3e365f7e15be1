// Tells a key that is meant for the app from one that is meant for an input method.
type Key = Pick<KeyboardEvent, "key" | "keyCode" | "isComposing" | "shiftKey">;

/** WebKit ends a composition before the keydown that ended it; only this code gives it away. */
const COMPOSING_KEY_CODE = 229;

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";

export function submits(event: Key): boolean {
  return event.key === "Enter" && !event.shiftKey && !composes(event);
}

export function dismisses(event: Key): boolean {
  return event.key === "Escape" && !composes(event);
}

/** Whether a shortcut of one key may act: nobody is typing, and no dialog lies over the screen. */
export function isBareKey(event: KeyboardEvent): boolean {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return !modified && !event.defaultPrevented && !isTyping(event.target) && !isDialogOpen();
}

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches(TEXT_FIELDS);
}

export function isDialogOpen(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

function composes(event: Key): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

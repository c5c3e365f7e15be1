// Tells a key that is meant for the app from one that is meant for an input method.
type Key = Pick<KeyboardEvent, "key" | "keyCode" | "isComposing" | "shiftKey">;

/** WebKit ends a composition before the keydown that ended it; only this code gives it away. */
const COMPOSING_KEY_CODE = 229;

export function submits(event: Key): boolean {
  return event.key === "Enter" && !event.shiftKey && !composes(event);
}

export function dismisses(event: Key): boolean {
  return event.key === "Escape" && !composes(event);
}

function composes(event: Key): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

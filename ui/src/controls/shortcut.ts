// A shortcut such as "Mod+Shift+N", where Mod is Ctrl, or Cmd on a Mac: its keys, and its name.
type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const IS_MAC = globalThis.navigator?.userAgent.includes("Macintosh") ?? false;
const MAC_SIGNS: Record<string, string> = { Mod: "⌘", Shift: "⇧" };

export function isPressed(shortcut: string, event: Press): boolean {
  const parts = shortcut.split("+");
  const key = parts.at(-1) ?? "";
  // Many keyboards need Shift for a digit or a sign, so it tells shortcuts apart only on a letter.
  const shiftAgrees = !/[A-Z]/.test(key) || event.shiftKey === parts.includes("Shift");
  const modAgrees = holdsMod(event) === parts.includes("Mod");
  return modAgrees && shiftAgrees && !event.altKey && keyOf(event) === key;
}

export function holdsMod(event: Pick<Press, "ctrlKey" | "metaKey">): boolean {
  return IS_MAC ? event.metaKey : event.ctrlKey;
}

/** A single key as the actions and hints name it. A Mac's delete key is the others' Backspace. */
export function keyName(event: Press): string {
  const deletes = event.key === "Delete" || (IS_MAC && event.key === "Backspace");
  return deletes ? "D" : keyOf(event);
}

/** What is printed on each of its keys. */
export function keyCaps(shortcut: string): string[] {
  return shortcut
    .split("+")
    .map((key) => (IS_MAC ? (MAC_SIGNS[key] ?? key) : key.replace("Mod", "Ctrl")));
}

export function withShortcut(label: string, shortcut: string): string {
  return `${label} (${keyCaps(shortcut).join(IS_MAC ? "" : "+")})`;
}

/** The key that was meant, with a letter in capitals. */
function keyOf({ key, code }: Press): string {
  if (key === "+") return "=";
  if (/^[a-z0-9=,?]$/i.test(key)) return key.toUpperCase();
  // A French row of digits, or Cyrillic letters, are known by their place.
  const isForeignLetter = code.startsWith("Key") && /^\p{L}$/u.test(key);
  return code.startsWith("Digit") || isForeignLetter ? code.slice(-1) : key;
}

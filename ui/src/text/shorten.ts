// Cuts a text of any length down to one short line.
export function shorten(text: string, most: number): string {
  const line = text.trim().replace(/\s+/g, " ");
  if (line.length <= most) return line;
  // Half of a surrogate pair would show as a broken character.
  const start = line.slice(0, most).replace(/[\uD800-\uDBFF]$/, "");
  return `${start.trimEnd()}…`;
}

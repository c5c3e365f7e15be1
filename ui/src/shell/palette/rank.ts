// Finds commands by the beginnings of their words.
interface Named {
  label: string;
  also?: string;
}

/** Those that have every word: first by the start of the label, then within it, then by another word. */
export function rank<Item extends Named>(items: Item[], words: string): Item[] {
  const sought = split(words);
  if (sought.length === 0) return words === "" ? items : [];
  const has = (text: string) =>
    sought.every((start) => split(text).some((word) => word.startsWith(start)));
  const tiers = [
    items.filter(({ label }) => label.toLowerCase().startsWith(words.toLowerCase())),
    items.filter(({ label }) => has(label)),
    items.filter(({ label, also = "" }) => has(`${label} ${also}`)),
  ];
  return [...new Set(tiers.flat())];
}

function split(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

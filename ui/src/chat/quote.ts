// Finds a quote in a message, so that it can be marked there.

/** The text before the quote, the quote as the text has it, and the rest. Case and spacing may differ. */
export function splitAt(text: string, quote: string | undefined): [string, string, string] | null {
  const words = quote?.trim();
  if (!words) return null;
  const [start, length] = text.includes(words)
    ? [text.indexOf(words), words.length]
    : findLoosely(text, words);
  if (start < 0) return null;
  return [text.slice(0, start), text.slice(start, start + length), text.slice(start + length)];
}

function findLoosely(text: string, words: string): [number, number] {
  const pattern = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const found = new RegExp(pattern, "iu").exec(text);
  return found ? [found.index, found[0].length] : [-1, 0];
}

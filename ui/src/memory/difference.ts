// Compares two revisions of a memory word by word.
import { diffArrays } from "diff";

export interface Piece {
  kind: "kept" | "removed" | "added";
  text: string;
}

// Splitting at spaces would make one word of a whole Chinese or Japanese sentence.
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

export function difference(before: string, after: string): Piece[] {
  return diffArrays(words(before), words(after)).map(({ added, removed, value }) => ({
    kind: added ? "added" : removed ? "removed" : "kept",
    text: value.join(""),
  }));
}

function words(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

// Puts what became of an added text into lines, each perhaps with a memory to open or to restore.
import type { Added, Memory } from "../bindings";
import { shorten } from "../text/shorten";

interface Line {
  text: string;
  memory?: Memory;
}

export interface Outcome {
  /** Those that are new. */
  learned: Memory[];
  /** Some or all of the text was not added, so the dialog stays to say why. */
  needsTelling: boolean;
  lines: Line[];
}

const quoted = (text: string) => `“${shorten(text, 80)}”`;

export function outcomeOf(added: Added): Outcome {
  const { results, repeated, retold, replaced, skipped, explanation } = added;
  const learned = results.filter(({ id }) => !repeated.includes(id));
  const lines: Line[] = [...results, ...retold].map((memory) => ({
    text: `${leadOf(memory, added)} ${quoted(memory.memory)}`,
    memory,
  }));
  // A text that is kept as written has no verdicts, and one reason, which its retold memory says better.
  const isTold = retold.length > 0 && explanation.length === 0;
  if (!isTold) lines.push(...skipped.map(({ reason }) => ({ text: `Not added: ${reason}` })));
  if (lines.length === 0)
    lines.push(...explanation.map((it) => ({ text: `${quoted(it.text)}: ${it.reason}` })));
  if (lines.length === 0) lines.push({ text: "Nothing new was added." });
  const didNothing = learned.length + replaced.length === 0;
  return { learned, lines, needsTelling: didNothing || skipped.length + retold.length > 0 };
}

function leadOf(memory: Memory, { repeated, retold }: Added): string {
  if (repeated.includes(memory.id)) return "Not added twice. Rosemary already has";
  if (!retold.includes(memory)) return "Added";
  return memory.state === "deleted"
    ? "Not added, since you deleted"
    : "Not added, since you corrected these words to";
}

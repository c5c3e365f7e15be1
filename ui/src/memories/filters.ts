// Sorts memories into the four groups that the Memories screen can show.
import type { Memory, State } from "../bindings";
import { isBelieved } from "../memory/states";

export type Filter = "believed" | Exclude<State, "unreviewed" | "confirmed">;
export type Groups = Record<Filter, Memory[]>;

/** Takes the vault's order, oldest first, and gives each group newest first. */
export function groupByFilter(memories: Memory[]): Groups {
  const groups: Groups = { believed: [], held: [], superseded: [], deleted: [] };
  for (const memory of memories.toReversed()) {
    groups[isBelieved(memory.state) ? "believed" : memory.state].push(memory);
  }
  return groups;
}

/** A plain search, for where the engine's cannot serve: unbelieved memories, or no models. */
export function containingWords(memories: Memory[], query: string): Memory[] {
  const words = fold(query).split(/\s+/);
  return memories.filter(({ memory, sources }) => {
    const text = fold([memory, ...sources.map(({ quote }) => quote)].join(" "));
    return words.every((word) => text.includes(word));
  });
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

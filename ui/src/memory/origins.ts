// The ways in which a memory reaches the vault, in plain words.
import type { Origin, Provenance } from "../bindings";

export const ORIGIN_NAMES: Record<Origin, string> = {
  chat: "From a chat",
  import: "From an import",
  written: "Added by hand",
  journal: "Journal",
  client: "From a connected program",
};

/** Their names say nothing of where a memory was said. */
const PLAIN_FORMATS = ["Messages", "List", "CSV", "Notes"];

/** A note goes by its title, a document by its file's name, and a chat by its program. */
export function nameProvenance({ origin, format, file }: Provenance): string {
  if (file) return file.replace(/(?<=.)\.(md|markdown|txt)$/i, "");
  return format && !PLAIN_FORMATS.includes(format) ? format : ORIGIN_NAMES[origin];
}

export function nameSource(of: { origin: Origin; provenance?: Provenance }): string {
  return of.provenance ? nameProvenance(of.provenance) : ORIGIN_NAMES[of.origin];
}

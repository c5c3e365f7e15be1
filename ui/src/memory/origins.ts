// The ways in which a memory reaches the vault, in plain words.
import type { Origin } from "../bindings";

export const ORIGIN_NAMES: Record<Origin, string> = {
  chat: "From a chat",
  import: "From an import",
  written: "Added by hand",
  client: "From a connected program",
};

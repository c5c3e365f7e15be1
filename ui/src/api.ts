// The window's only door to the engine and the desktop: one generated function for each command.
import type { Narrowing } from "./bindings";

export * from "./commands";

/** Stands for one change, for `undo`. */
export type UndoToken = number;

/** The most rows that one call for a page may ask for. */
export const MOST_ROWS = 500;

/** Narrows nothing. No `states` means every state; the dates are those of the last mention. */
export const EVERY_MEMORY: Narrowing = {
  words: "",
  states: [],
  expired: null,
  category: null,
  entity: null,
  origin: null,
  since: null,
  until: null,
};

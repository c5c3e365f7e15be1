// What each state of a memory means, in plain words.
import type { HeldReason, Memory, State } from "../bindings";

export const STATE_NAMES: Record<State, string> = {
  unreviewed: "Unreviewed",
  confirmed: "Confirmed",
  held: "Held",
  superseded: "Replaced",
  deleted: "Deleted",
};

const MEANINGS: Record<State, string> = {
  unreviewed: "Rosemary believes this. You have not checked it yet.",
  confirmed: "You confirmed, wrote or corrected this.",
  held: "It is not used until you confirm it.",
  superseded: "This was true once. A later fact replaced it.",
  deleted: "It is not used, and will not be learned again.",
};

const HELD_REASONS: Record<HeldReason, string> = {
  sensitive: "This looks sensitive.",
  doubtful: "Rosemary is not sure that it understood this.",
  like_deleted: "This resembles a memory that you deleted.",
  policy: "You asked Rosemary to hold facts like this.",
  retracted: "You took this back.",
  imported: "The file that this came from does not show that you said it.",
  imported_order: "You asked this of another assistant, perhaps for one chat only.",
  photo: "A model saw this in a photo, and it can be wrong.",
  withdrawn:
    "This was withdrawn when its note was edited or removed, or its message was read again, or when that was undone.",
};

export const LAPSED = "Its date has passed. Rosemary does not know whether it happened.";

export const SET_ASIDE = "You chose another memory in its place.";

export function isBelieved(state: State): state is "unreviewed" | "confirmed" {
  return state === "unreviewed" || state === "confirmed";
}

/** A memory keeps its pin when it is replaced or deleted, but the pin then does nothing. */
export function isPinned({ pinned, state }: Memory): boolean {
  return pinned && isBelieved(state);
}

export function explainState(memory: Memory, expired: boolean): string {
  const { state, held_reason, superseded_by } = memory;
  if (expired) return "It has expired, so it is no longer used.";
  if (state === "superseded" && superseded_by === null) return "This was true once, and has ended.";
  return state === "held" && held_reason
    ? `${HELD_REASONS[held_reason]} ${MEANINGS.held}`
    : MEANINGS[state];
}

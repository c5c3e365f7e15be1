// Corrections that were begun and not yet saved or cancelled, by the id of their memory.
import { onErasure } from "../state/erasures";

export const drafts = new Map<string, string>();
onErasure(() => drafts.clear());

// Opens a memory's panel straight at its correction.
import { navigation } from "../state/navigation.svelte";

/** The id of the memory whose text is being corrected. */
export const panel = $state<{ correcting: string | null }>({ correcting: null });

export function correctMemory(id: string): void {
  navigation.memoryId = id;
  panel.correcting = id;
}

// Lets the palette and the menus start something on the Memories screen.
import { navigation } from "../state/navigation.svelte";
import { onForget } from "../state/page.svelte";
import { filters } from "./filters.svelte";

export const intent = $state({ adding: false, searching: false });
onForget(() => (intent.adding = false));

export function addMemory(): void {
  navigation.go("memories");
  intent.adding = true;
}

/** Without a text, it only goes to the search field. */
export function searchMemories(text = ""): void {
  navigation.go("memories");
  if (text !== "") {
    filters.reset();
    filters.text = text;
  }
  intent.searching = true;
}

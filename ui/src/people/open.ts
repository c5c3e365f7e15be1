// Leads from anywhere in the window to a person or thing.
import { navigation } from "../shell/navigation.svelte";

export function openEntity(id: string): void {
  navigation.go("people");
  navigation.entityId = id;
}

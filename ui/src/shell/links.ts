// Opens a link that the user clicked, in their browser or mail program. The window never navigates.
import { toast } from "../state/toast.svelte";
import * as native from "./native";

/** Never rejects: a link that is refused, or that nothing can open, is explained in a toast. */
export function openLink(url: string): Promise<void> {
  return toast.attempt(() => native.openLink(url));
}

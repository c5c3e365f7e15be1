// The search of conversations, which a shortcut can open from outside the sidebar.
import { onForget } from "../state/page.svelte";

class ChatSearch {
  isOpen = $state(false);
  typed = $state("");
  /** Its field is to take the focus, once it is there. */
  isWanted = $state(false);

  open(): void {
    this.isOpen = this.isWanted = true;
  }

  close(): void {
    this.isOpen = false;
    this.typed = "";
  }
}

export const chatSearch = new ChatSearch();
onForget(() => chatSearch.close());

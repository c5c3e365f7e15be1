// Where the user is: a screen, and perhaps a memory open beside it. Holds ids, never text.
import type { SCREENS } from "./screens";

export type Screen = (typeof SCREENS)[number]["screen"];

class Navigation {
  screen = $state<Screen>("chat");
  memoryId = $state<string | null>(null);

  go(screen: Screen): void {
    this.screen = screen;
    this.memoryId = null;
  }
}

export const navigation = new Navigation();

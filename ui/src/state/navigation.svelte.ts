// Where the user is: a screen, and perhaps a memory open beside it. Holds ids, never text.
import { onForget } from "./page.svelte";

export type Screen =
  | "about"
  | "journal"
  | "chat"
  | "memories"
  | "review"
  | "timeline"
  | "people"
  | "import"
  | "connections"
  | "privacy"
  | "settings";

/** The drawer is the whole sidebar, in a window too narrow to keep it open. */
type Overlay = "palette" | "shortcuts" | "drawer";

class Navigation {
  screen = $state<Screen>("chat");
  memoryId = $state<string | null>(null);
  entityId = $state<string | null>(null);
  overlay = $state<Overlay | null>(null);

  go(screen: Screen): void {
    this.screen = screen;
    this.closeAll();
  }

  openEntity(id: string): void {
    this.go("people");
    this.entityId = id;
  }

  closeAll(): void {
    this.memoryId = null;
    this.entityId = null;
    this.overlay = null;
  }

  toggle(overlay: Overlay): void {
    this.overlay = this.overlay === overlay ? null : overlay;
  }
}

export const navigation = new Navigation();
onForget(() => navigation.closeAll());

// Whether the sidebar is whole, a rail of icons, or a drawer over the screen.
import { MediaQuery } from "svelte/reactivity";
import { appearance } from "../state/appearance.svelte";
import { navigation } from "../state/navigation.svelte";

class Layout {
  readonly #narrow = new MediaQuery("max-width: 46rem");
  readonly #low = new MediaQuery("max-height: 42rem");

  /** The lesser screens then share one row, as icons. */
  get isLow(): boolean {
    return this.#low.current && !this.isRail;
  }

  get isRail(): boolean {
    return this.#narrow.current ? !this.isDrawer : appearance.sidebarCollapsed;
  }

  get isDrawer(): boolean {
    return this.#narrow.current && navigation.overlay === "drawer";
  }

  toggleSidebar(): void {
    if (this.#narrow.current) navigation.toggle("drawer");
    else appearance.sidebarCollapsed = !appearance.sidebarCollapsed;
  }
}

export const layout = new Layout();

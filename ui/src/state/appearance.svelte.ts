// The theme, the zoom, the sidebar's width and the capture keys. Kept outside the vault, so that its lock has them too.
import * as api from "../api";
import type { Preferences, Theme } from "../api";
import { toast } from "./toast.svelte";

export type { Theme };

export const ZOOMS = [80, 90, 100, 110, 125, 150, 175, 200];

class Appearance {
  #chosen = $state.raw<Preferences>({
    theme: "system",
    zoom: 100,
    sidebar_collapsed: false,
    capture_anywhere: false,
  });

  get theme(): Theme {
    return this.#chosen.theme;
  }

  set theme(theme: Theme) {
    this.#change({ theme });
  }

  /** In per cent. */
  get zoom(): number {
    return this.#chosen.zoom;
  }

  set zoom(zoom: number) {
    this.#change({ zoom });
  }

  get sidebarCollapsed(): boolean {
    return this.#chosen.sidebar_collapsed;
  }

  set sidebarCollapsed(sidebar_collapsed: boolean) {
    this.#change({ sidebar_collapsed });
  }

  get captureAnywhere(): boolean {
    return this.#chosen.capture_anywhere;
  }

  set captureAnywhere(capture_anywhere: boolean) {
    this.#change({ capture_anywhere });
  }

  zoomIn(): void {
    this.zoom = ZOOMS.find((zoom) => zoom > this.zoom) ?? this.zoom;
  }

  zoomOut(): void {
    this.zoom = ZOOMS.filter((zoom) => zoom < this.zoom).at(-1) ?? this.zoom;
  }

  start(): Promise<void> {
    systemIsDark().addEventListener("change", () => this.#paint());
    this.#paint();
    return toast.attempt(async () => {
      this.#chosen = await api.preferences();
      this.#paint();
    });
  }

  #change(change: Partial<Preferences>): void {
    this.#chosen = { ...this.#chosen, ...change };
    this.#paint();
    void toast.attempt(() => api.setPreferences(this.#chosen));
  }

  #paint(): void {
    const system = systemIsDark().matches ? "dark" : "light";
    document.documentElement.dataset.theme = this.theme === "system" ? system : this.theme;
  }
}

const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)");

export const appearance = new Appearance();

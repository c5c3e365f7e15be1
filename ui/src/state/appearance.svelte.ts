// The theme and the zoom. They are kept outside the vault, so that its lock screen has them too.
import * as native from "../shell/native";
import type { Theme } from "../shell/native";
import { toast } from "./toast.svelte";

export type { Theme };

export const ZOOMS = [80, 90, 100, 110, 125, 150, 175, 200];

class Appearance {
  #theme = $state<Theme>("system");
  #zoom = $state(100);

  get theme(): Theme {
    return this.#theme;
  }

  set theme(theme: Theme) {
    this.#theme = theme;
    this.#paint();
    this.#save();
  }

  /** In per cent. */
  get zoom(): number {
    return this.#zoom;
  }

  set zoom(zoom: number) {
    this.#zoom = zoom;
    this.#save();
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
      ({ theme: this.#theme, zoom: this.#zoom } = await native.preferences());
      this.#paint();
    });
  }

  #paint(): void {
    const system = systemIsDark().matches ? "dark" : "light";
    document.documentElement.dataset.theme = this.#theme === "system" ? system : this.#theme;
  }

  #save(): void {
    void toast.attempt(() => native.setPreferences({ theme: this.#theme, zoom: this.#zoom }));
  }
}

const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)");

export const appearance = new Appearance();

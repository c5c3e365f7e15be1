// The window's door to the desktop around it: preferences, menus and the browser.
import { invoke } from "@tauri-apps/api/core";

export type Theme = "system" | "light" | "dark";

export interface Preferences {
  theme: Theme;
  /** In per cent. */
  zoom: number;
}

export const preferences = () => invoke<Preferences>("preferences");
export const setPreferences = (preferences: Preferences) =>
  invoke<null>("set_preferences", { preferences });
export const openLink = (url: string) => invoke<null>("open_link", { url });

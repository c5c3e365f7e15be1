// The window's door to the desktop around it: preferences, menus and the browser.
import { Channel, invoke } from "@tauri-apps/api/core";

export type Theme = "system" | "light" | "dark";

export interface Preferences {
  theme: Theme;
  /** In per cent. */
  zoom: number;
  sidebar_collapsed: boolean;
}

export type SystemItem = "separator" | "about" | "cut" | "copy" | "paste" | "select_all";

export interface Menu {
  title: string;
  items: (SystemItem | { action: { id: string; label: string; accelerator?: string } })[];
}

export const preferences = () => invoke<Preferences>("preferences");
export const setPreferences = (preferences: Preferences) =>
  invoke<null>("set_preferences", { preferences });
export const showMenus = (menus: Menu[], onChoose: (id: string) => void) =>
  invoke<null>("show_menus", { menus, onChoose: new Channel(onChoose) });
export const enableMenuItems = (ids: string[]) => invoke<null>("enable_menu_items", { ids });
/** In the user's browser or mail program. The window itself never navigates. */
export const openLink = (url: string) => invoke<null>("open_link", { url });

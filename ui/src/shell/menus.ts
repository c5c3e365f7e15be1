// Lays the actions out as the desktop's own menus.
import * as api from "../api";
import { ACTIONS, DO, GO, isAvailable, perform, type Action } from "./actions";

type SystemItem = Extract<api.MenuEntry, string>;

const LINE = "separator";
const THEMES = [DO.light, DO.dark, DO.system];

const MENUS: Record<string, (Action | SystemItem)[]> = {
  Rosemary: [
    "about",
    LINE,
    DO.newChat,
    DO.privateChat,
    DO.addMemory,
    DO.capture,
    LINE,
    DO.lock,
    DO.quit,
  ],
  Edit: [DO.undo, DO.redo, LINE, "cut", "copy", "paste", "select_all", LINE, DO.find],
  View: [DO.sidebar, LINE, ...THEMES, LINE, DO.zoomIn, DO.zoomOut, DO.actualSize],
  Go: [DO.palette, LINE, ...GO],
  Help: [DO.shortcuts],
};

export async function showMenus(): Promise<void> {
  const menus = Object.entries(MENUS).map(([title, items]) => ({ title, items: items.map(item) }));
  await api.showMenus(menus, (id) => {
    const action = ACTIONS.find(({ label }) => label === id);
    if (action) perform(action);
  });
}

export function enableAvailable(): Promise<unknown> {
  return api.enableMenuItems(ACTIONS.filter(isAvailable).map(({ label }) => label));
}

export function labelUndo(label: string): Promise<unknown> {
  return api.labelMenuItem(DO.undo.label, label);
}

function item(entry: Action | SystemItem): api.MenuEntry {
  if (typeof entry === "string") return entry;
  const { label, shortcut } = entry;
  // The desktop would take a key without a modifier away from every text field.
  const accelerator = shortcut?.startsWith("Mod+")
    ? shortcut.replace("Mod", "CmdOrCtrl")
    : undefined;
  return { action: { id: label, label, accelerator } };
}

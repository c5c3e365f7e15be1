// All that the palette, the menus and the shortcuts can do, so that the three never disagree.
import type { LucideIcon } from "@lucide/svelte";
import EyeOff from "@lucide/svelte/icons/eye-off";
import Keyboard from "@lucide/svelte/icons/keyboard";
import Lightbulb from "@lucide/svelte/icons/lightbulb";
import Lock from "@lucide/svelte/icons/lock";
import Monitor from "@lucide/svelte/icons/monitor";
import Moon from "@lucide/svelte/icons/moon";
import PanelLeft from "@lucide/svelte/icons/panel-left";
import Plus from "@lucide/svelte/icons/plus";
import Power from "@lucide/svelte/icons/power";
import Scan from "@lucide/svelte/icons/scan";
import SquarePen from "@lucide/svelte/icons/square-pen";
import Sun from "@lucide/svelte/icons/sun";
import ZoomIn from "@lucide/svelte/icons/zoom-in";
import ZoomOut from "@lucide/svelte/icons/zoom-out";
import * as api from "../api";
import { openConversation, startPrivateChat } from "../chat/open";
import { chatSearch } from "../chat/search.svelte";
import { isDialogOpen } from "../controls/keys";
import { capture } from "../journal/capture.svelte";
import { addMemory, searchMemories } from "../memories/intent.svelte";
import { appearance, type Theme } from "../state/appearance.svelte";
import { navigation } from "../state/navigation.svelte";
import { setup } from "../state/setup.svelte";
import { toast } from "../state/toast.svelte";
import { vault } from "../vault/vault.svelte";
import { redo, undo } from "./editing";
import { layout } from "./layout.svelte";
import { SCREENS } from "./screens";

export interface Action {
  label: string;
  /** The palette offers those that have one. */
  icon?: LucideIcon;
  /** Other words by which the palette finds it. */
  also?: string;
  shortcut?: string;
  /** Without this it acts everywhere: in a dialog, and while the vault is locked. */
  when?: () => boolean;
  run: () => void;
}

const inShell = () => vault.phase.kind === "open" && !setup.shown;

const theme = (theme: Theme, label: string, icon: LucideIcon): Action => ({
  label,
  icon,
  also: "appearance mode colours",
  run: () => (appearance.theme = theme),
});

export const GO: Action[] = SCREENS.map(({ screen, ...shown }) => ({
  ...shown,
  when: inShell,
  run: () => navigation.go(screen),
}));

export const DO = {
  newChat: {
    label: "New chat",
    icon: SquarePen,
    also: "conversation ask",
    shortcut: "Mod+N",
    when: inShell,
    run: () => openConversation(null),
  },
  privateChat: {
    label: "New private chat",
    icon: EyeOff,
    also: "incognito",
    shortcut: "Mod+Shift+N",
    when: inShell,
    run: () => void startPrivateChat(),
  },
  addMemory: {
    label: "Add a memory",
    icon: Plus,
    also: "new write remember",
    shortcut: "Mod+Shift+M",
    when: inShell,
    run: () => addMemory(),
  },
  capture: {
    label: "Write down a thought",
    icon: Lightbulb,
    also: "quick capture note journal",
    shortcut: "Mod+Shift+J",
    run: () => capture.open(),
  },
  palette: {
    label: "Search or jump to…",
    shortcut: "Mod+K",
    when: inShell,
    run: () => navigation.toggle("palette"),
  },
  find: { label: "Find", shortcut: "Mod+F", when: inShell, run: find },
  undo: { label: "Undo", shortcut: "Mod+Z", run: undo },
  redo: { label: "Redo", shortcut: "Mod+Shift+Z", run: redo },
  lock: {
    label: "Lock now",
    icon: Lock,
    also: "vault",
    shortcut: "Mod+L",
    when: () => vault.phase.kind === "open" && vault.encrypted,
    run: () => void vault.lock(),
  },
  sidebar: {
    label: "Show or hide the sidebar",
    icon: PanelLeft,
    also: "toggle collapse expand",
    shortcut: "Mod+B",
    when: inShell,
    run: () => layout.toggleSidebar(),
  },
  light: theme("light", "Light theme", Sun),
  dark: theme("dark", "Dark theme", Moon),
  system: theme("system", "System theme", Monitor),
  zoomIn: {
    label: "Zoom in",
    icon: ZoomIn,
    also: "larger bigger text",
    shortcut: "Mod+=",
    run: () => appearance.zoomIn(),
  },
  zoomOut: {
    label: "Zoom out",
    icon: ZoomOut,
    also: "smaller text",
    shortcut: "Mod+-",
    run: () => appearance.zoomOut(),
  },
  actualSize: {
    label: "Actual size",
    icon: Scan,
    also: "reset zoom",
    shortcut: "Mod+0",
    run: () => (appearance.zoom = 100),
  },
  shortcuts: {
    label: "Keyboard shortcuts",
    icon: Keyboard,
    also: "keys help",
    shortcut: "?",
    when: inShell,
    run: () => navigation.toggle("shortcuts"),
  },
  quit: {
    label: "Quit Rosemary",
    icon: Power,
    also: "exit close",
    shortcut: "Mod+Q",
    run: () => void toast.attempt(() => capture.settle().then(api.quit)),
  },
} satisfies Record<string, Action>;

export const ACTIONS: Action[] = [...GO, ...Object.values(DO)];

export const isAvailable = (action: Action) => action.when?.() ?? true;

export function perform(action: Action): void {
  if (!isAvailable(action)) return;
  // A dialog waits for an answer, so nothing may change the screen beneath it. The lock cannot wait.
  const isAsking = isDialogOpen() && navigation.overlay === null;
  if (isAsking && action.when && action !== DO.lock) return;
  action.run();
}

/** Among the conversations, in the screen's own search field, or else among the memories. */
function find(): void {
  const isInSearch = chatSearch.isOpen && document.activeElement?.closest(".conversations");
  if (navigation.screen === "chat" || isInSearch) {
    if (layout.isRail) layout.toggleSidebar();
    return chatSearch.open();
  }
  const field = document.querySelector<HTMLInputElement>("main input[type=search]");
  field?.focus();
  if (field && document.activeElement === field) field.select();
  else searchMemories("");
}

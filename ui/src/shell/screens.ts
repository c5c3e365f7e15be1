// The screens in the sidebar's order, each with other words by which the palette finds it.
import ChartGantt from "@lucide/svelte/icons/chart-no-axes-gantt";
import Import from "@lucide/svelte/icons/import";
import ListChecks from "@lucide/svelte/icons/list-checks";
import MessageCircle from "@lucide/svelte/icons/message-circle";
import NotebookPen from "@lucide/svelte/icons/notebook-pen";
import Plug from "@lucide/svelte/icons/plug";
import Settings from "@lucide/svelte/icons/settings";
import Shield from "@lucide/svelte/icons/shield";
import Sprout from "@lucide/svelte/icons/sprout";
import UserRound from "@lucide/svelte/icons/user-round";
import Users from "@lucide/svelte/icons/users";

export const SCREENS = [
  {
    screen: "about",
    label: "About you",
    icon: UserRound,
    shortcut: "Mod+I",
    also: "me overview home",
  },
  {
    screen: "journal",
    label: "Journal",
    icon: NotebookPen,
    shortcut: "Mod+J",
    also: "diary entry write today",
  },
  {
    screen: "chat",
    label: "Chat",
    icon: MessageCircle,
    shortcut: "Mod+1",
    also: "conversation ask",
  },
  { screen: "memories", label: "Memories", icon: Sprout, shortcut: "Mod+2", also: "list facts" },
  {
    screen: "review",
    label: "Review",
    icon: ListChecks,
    shortcut: "Mod+3",
    also: "held conflicts",
  },
  {
    screen: "timeline",
    label: "Timeline",
    icon: ChartGantt,
    shortcut: "Mod+4",
    also: "history dates",
  },
  {
    screen: "people",
    label: "People and things",
    icon: Users,
    shortcut: "Mod+5",
    also: "entities pets places merge",
  },
  {
    screen: "import",
    label: "Import",
    icon: Import,
    shortcut: "Mod+6",
    also: "files chatgpt claude gemini",
  },
  {
    screen: "connections",
    label: "Connections",
    icon: Plug,
    shortcut: "Mod+7",
    also: "assistants apps mcp claude",
  },
  {
    screen: "privacy",
    label: "Privacy",
    icon: Shield,
    shortcut: "Mod+8",
    also: "erase export backup passphrase policy lifetimes",
  },
  {
    screen: "settings",
    label: "Settings",
    icon: Settings,
    shortcut: "Mod+,",
    also: "preferences profiles models queue",
  },
] as const;

// The screens by name and icon, in the order of the sidebar and of their shortcuts.
import ChartGantt from "@lucide/svelte/icons/chart-no-axes-gantt";
import Import from "@lucide/svelte/icons/import";
import ListChecks from "@lucide/svelte/icons/list-checks";
import MessageCircle from "@lucide/svelte/icons/message-circle";
import Plug from "@lucide/svelte/icons/plug";
import Settings from "@lucide/svelte/icons/settings";
import Shield from "@lucide/svelte/icons/shield";
import Sprout from "@lucide/svelte/icons/sprout";
import Users from "@lucide/svelte/icons/users";

export const SCREENS = [
  { screen: "chat", label: "Chat", icon: MessageCircle },
  { screen: "memories", label: "Memories", icon: Sprout },
  { screen: "review", label: "Review", icon: ListChecks },
  { screen: "timeline", label: "Timeline", icon: ChartGantt },
  { screen: "people", label: "People and things", icon: Users },
  { screen: "import", label: "Import", icon: Import },
  { screen: "connections", label: "Connections", icon: Plug },
  { screen: "privacy", label: "Privacy", icon: Shield },
  { screen: "settings", label: "Settings", icon: Settings },
] as const;

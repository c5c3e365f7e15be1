// What people call each kind of entity, its icon, and one line that tells namesakes apart.
import type { LucideIcon } from "@lucide/svelte";
import BookOpen from "@lucide/svelte/icons/book-open";
import Building from "@lucide/svelte/icons/building";
import Hash from "@lucide/svelte/icons/hash";
import MapPin from "@lucide/svelte/icons/map-pin";
import Package from "@lucide/svelte/icons/package";
import PawPrint from "@lucide/svelte/icons/paw-print";
import Tag from "@lucide/svelte/icons/tag";
import User from "@lucide/svelte/icons/user";
import type { EntityKind, EntitySummary } from "../bindings";
import { formatList } from "../text/amounts";

export const KINDS: Record<EntityKind, { one: string; many: string; icon: LucideIcon }> = {
  person: { one: "Person", many: "People", icon: User },
  animal: { one: "Animal", many: "Animals", icon: PawPrint },
  place: { one: "Place", many: "Places", icon: MapPin },
  organisation: { one: "Organisation", many: "Organisations", icon: Building },
  product: { one: "Product", many: "Products", icon: Package },
  title: { one: "Title", many: "Titles", icon: BookOpen },
  code: { one: "Code", many: "Codes", icon: Hash },
  other: { one: "Other", many: "Others", icon: Tag },
};

/** "Sister · also called Annie". */
export function describeEntity({ kind, relation, aliases }: EntitySummary): string {
  const what = relation?.replace(/^./u, (first) => first.toUpperCase()) ?? KINDS[kind].one;
  return aliases.length > 0 ? `${what} · also called ${formatList(aliases)}` : what;
}

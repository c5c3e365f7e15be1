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
import { shorten } from "../text/shorten";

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

/** Someone with no name goes by their relation: "Mum". */
export function nameOfEntity({ name, relation }: EntitySummary): string {
  return name === relation ? name.replace(/^./u, (first) => first.toUpperCase()) : name;
}

/** "Your sister · also called Annie". */
export function describeEntity({ kind, relation, aliases, namesake }: EntitySummary): string {
  // "Ana's son" says whose he is.
  const isAnothers = relation !== null && /^\p{Lu}\S*['’]s /u.test(relation);
  return [
    relation === null ? KINDS[kind].one : isAnothers ? relation : `Your ${relation}`,
    namesake?.memory && `“${shorten(namesake.memory, 60)}”`,
    aliases.length > 0 && `also called ${formatList(aliases)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** For where there is room for little but the name: "Sam", or "Sam (colleague)" if there is another. */
export function labelOf(entity: EntitySummary, withRelation = false): string {
  const { name, kind, relation, namesake } = entity;
  const shown = nameOfEntity(entity);
  if (namesake?.memory) return `${shown} (“${shorten(namesake.memory, 40)}”)`;
  if (name === relation || !(namesake || withRelation)) return shown;
  return `${shown} (${relation ?? KINDS[kind].one.toLowerCase()})`;
}

// Who an entity might be merged with: before anything is typed, those most likely to be the same.
import * as api from "../api";
import type { EntitySummary } from "../bindings";

const MOST = 30;
/** Enough to lead from "Dan" to "Daniel", and from "Katharine" to "Katy". */
const LETTERS = 3;

export async function candidates(entity: EntitySummary, typed: string): Promise<EntitySummary[]> {
  const start = Array.from(entity.name).slice(0, LETTERS).join("");
  const pages = await Promise.all(
    typed === ""
      ? [api.entities(start, null, 0, MOST), api.entities("", entity.kind, 0, MOST)]
      : [api.entities(typed, null, 0, MOST)],
  );
  const found = new Map(pages.flatMap(({ rows }) => rows).map((row) => [row.id, row]));
  found.delete(entity.id);
  // The engine also finds "Daniel's brother" by "Dan", who must not come before Dan himself.
  const sought = (typed || start).toLocaleLowerCase();
  const likeness = ({ name, aliases }: EntitySummary) => {
    const names = [name, ...aliases].map((it) => it.toLocaleLowerCase());
    return names.includes(sought) ? 2 : Number(names.some((it) => it.includes(sought)));
  };
  return [...found.values()].sort((a, b) => likeness(b) - likeness(a));
}

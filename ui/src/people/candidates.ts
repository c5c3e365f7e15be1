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
  return [...found.values()];
}

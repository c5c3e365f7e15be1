// The memories that name an entity, in every state, a page at a time.
import * as api from "../api";
import type { Listed } from "../bindings";
import { Pages } from "../state/pages.svelte";

export function memoriesOf(narrowing: () => { entity: string; words?: string }): Pages<Listed> {
  return new Pages(
    (offset, limit) =>
      api.browseMemories({ ...api.EVERY_MEMORY, ...narrowing() }, "mentioned", offset, limit),
    ({ memory }) => memory.id,
  );
}

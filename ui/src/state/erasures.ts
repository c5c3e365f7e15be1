// Notices an erasure that the page did not ask for: one by the command, or by a lifetime.
import * as api from "../api";
import { onForget } from "./page.svelte";

const drops: (() => void)[] = [];
let seen: number | undefined;
onForget(() => (seen = undefined));

/** As `onForget`, for words that are never read from the vault again: `drop` also runs after those. */
export function onErasure(drop: () => void): void {
  drops.push(drop);
  onForget(drop);
}

export async function followErasures(): Promise<void> {
  const count = await api.followErasures();
  if (seen !== undefined && count !== seen) for (const drop of drops) drop();
  seen = count;
}

// Lets state that outlives components be dropped by `page.forget()`, which need not know of it.
const drops: (() => void)[] = [];

/** Call it once, beside the state: `drop` runs after an erasure, a lock and a change of profile. */
export function onForget(drop: () => void): void {
  drops.push(drop);
}

export function forgetAll(): void {
  for (const drop of drops) drop();
}

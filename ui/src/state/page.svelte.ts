// Drops every word of the user's that the page holds, after an erasure or when the vault closes.
const drops: (() => void)[] = [];

/** For state that outlives components: `drop` runs after an erasure, a lock and a change of profile. */
export function onForget(drop: () => void): void {
  drops.push(drop);
}

class Page {
  /** The shell rebuilds its components whenever this moves. */
  generation = $state(0);

  forget(): void {
    for (const drop of drops) drop();
    this.generation += 1;
  }
}

export const page = new Page();

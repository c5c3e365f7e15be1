// Makes the buttons in a list one stop for Tab, and lets the arrow keys move among them.
const MOVES: Partial<Record<string, (at: number, count: number) => number>> = {
  ArrowDown: (at) => at + 1,
  ArrowUp: (at) => at - 1,
  Home: () => 0,
  End: (_, count) => count - 1,
};

export const roving = rovingAmong("button");

/** For a list that holds other controls too. */
export function rovingAmong(selector: string): (list: HTMLElement) => () => void {
  return (list) => rove(list, selector);
}

function rove(list: HTMLElement, selector: string): () => void {
  let current: EventTarget | null = null;
  const buttons = () => [...list.querySelectorAll<HTMLElement>(selector)];

  function markStop() {
    const all = buttons();
    const stop = all.find((button) => button === current) ?? all[0];
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  }

  function follow({ target }: FocusEvent) {
    current = target;
    markStop();
  }

  function move(event: KeyboardEvent) {
    const to = MOVES[event.key];
    const all = buttons();
    const at = all.findIndex((button) => button === event.target);
    if (!to || at < 0) return;
    event.preventDefault();
    all[to(at, all.length)]?.focus();
  }

  const rows = new MutationObserver(markStop);
  rows.observe(list, { childList: true, subtree: true });
  list.addEventListener("focusin", follow);
  list.addEventListener("keydown", move);
  markStop();
  return () => {
    rows.disconnect();
    list.removeEventListener("focusin", follow);
    list.removeEventListener("keydown", move);
  };
}

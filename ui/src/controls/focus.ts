// Moves keyboard focus into what has just appeared, and back when it goes.
import { tick } from "svelte";

export function takeFocus(element: HTMLElement): void {
  element.focus();
}

export function borrowFocus(element: HTMLElement): () => void {
  const lender = document.activeElement;
  element.focus();
  return () => void tick().then(() => returnFocus(lender));
}

export function showModal(dialog: HTMLDialogElement): () => void {
  const giveBack = borrowFocus(dialog);
  dialog.showModal();
  // In a low window, a focused last button would have scrolled the title away.
  dialog.scrollTop = 0;
  return giveBack;
}

/** WebKit gives the keyboard no way to scroll what holds only text. */
export function reachableWhenScrolling(element: HTMLElement): () => void {
  const observer = new ResizeObserver(() => {
    if (element.scrollHeight > element.clientHeight) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  });
  observer.observe(element);
  return () => observer.disconnect();
}

function returnFocus(lender: Element | null): void {
  // Focus falls to the body when its holder is removed. Anywhere else, someone chose it.
  if (document.activeElement !== document.body) return;
  const usable = lender instanceof HTMLElement && lender.isConnected && lender !== document.body;
  (usable ? lender : document.querySelector("main"))?.focus();
}

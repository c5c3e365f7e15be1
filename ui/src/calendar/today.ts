// The user's own date, which moves on at midnight wherever it is read on screen.
import { createSubscriber } from "svelte/reactivity";
import { localDay, type Day } from "./days";

/** A timer set for midnight would be late after the computer has slept. */
const CHECK_MS = 30_000;

const subscribe = createSubscriber((update) => {
  const timer = setInterval(update, CHECK_MS);
  addEventListener("focus", update);
  return () => {
    clearInterval(timer);
    removeEventListener("focus", update);
  };
});

export function currentDay(): Day {
  subscribe();
  return localDay(new Date());
}

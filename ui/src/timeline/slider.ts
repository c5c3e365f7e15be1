// Where a key takes the slider. A day at a time, as the browser has it, would never cross a decade.
import { addMonths, type Day } from "../calendar/days";

const MONTHS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -12,
  PageUp: 12,
};

/** `null` for a key that is not the slider's. With Shift, an arrow moves by one day. */
export function dayAfterKey(day: Day, event: Pick<KeyboardEvent, "key" | "shiftKey">): Day | null {
  const months = MONTHS[event.key];
  if (months === undefined) return null;
  return event.shiftKey && Math.abs(months) === 1 ? day + months : addMonths(day, months);
}

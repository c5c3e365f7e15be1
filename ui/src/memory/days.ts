// Counts in the user's own calendar days, for expiry, filters and "last mentioned".
import type { Period } from "../bindings";
import { formatDay } from "../text/dates";

const DAY_MS = 86_400_000;
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export function daysFrom(now: Date, days: number): Period {
  return new Date(midnight(now) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Whether it is a real date, written as `2024`, `2024-02` or `2024-02-29`. */
export function isPeriod(text: string): boolean {
  if (!/^[1-9]\d{3}(-\d\d){0,2}$/.test(text)) return false;
  const date = new Date(text);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}

export function hasPassed(period: Period, now: Date): boolean {
  return period < daysFrom(now, 0).slice(0, period.length);
}

/** "3 days ago" for the past week, and the date for any other day. */
export function formatRecent(timestamp: string, now = new Date()): string {
  const days = (midnight(new Date(timestamp)) - midnight(now)) / DAY_MS;
  return days <= 0 && days > -7 ? relative.format(days, "day") : formatDay(timestamp);
}

/** The local date as a UTC instant, so that a change of the clocks does not shorten a day. */
function midnight(time: Date): number {
  return Date.UTC(time.getFullYear(), time.getMonth(), time.getDate());
}

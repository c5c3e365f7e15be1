// Calendar days as whole numbers, which a change of the clocks cannot shorten.
import type { Period } from "../bindings";

/** Days since 1 January 1970. It has no time zone, like the dates that memories state. */
export type Day = number;

const DAY_MS = 86_400_000;

export const toDate = (day: Day) => new Date(day * DAY_MS);
export const toPeriod = (day: Day): Period => toDate(day).toISOString().slice(0, 10);

/** Takes `2024`, `2024-02` or `2024-02-29`. */
export const firstDay = (period: Period): Day => Date.parse(period) / DAY_MS;

export function lastDay(period: Period): Day {
  const parts = period.split("-").length;
  return parts === 3 ? firstDay(period) : addMonths(firstDay(period), parts === 1 ? 12 : 1) - 1;
}

/** The user's own date at that moment. */
export function localDay(moment: Date): Day {
  return Math.floor((moment.getTime() - moment.getTimezoneOffset() * 60_000) / DAY_MS);
}

export function daysFrom(now: Date, days: number): Period {
  return toPeriod(localDay(now) + days);
}

export function hasPassed(period: Period, now: Date): boolean {
  return lastDay(period) < localDay(now);
}

/** Whether it is a real date, written as `2024`, `2024-02` or `2024-02-29`. */
export function isPeriod(text: string): boolean {
  if (!/^[1-9]\d{3}(-\d\d){0,2}$/.test(text)) return false;
  const date = new Date(text);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}

/** Months since January of the year nought. */
export function monthOf(day: Day): number {
  const date = toDate(day);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export function startOfMonth(month: number): Day {
  // Unlike `Date.UTC`, this does not take the year 79 for 1979.
  return new Date(0).setUTCFullYear(0, month, 1) / DAY_MS;
}

/** A month after 31 January is the last day of February. */
export function addMonths(day: Day, months: number): Day {
  const month = monthOf(day) + months;
  return Math.min(startOfMonth(month) + toDate(day).getUTCDate() - 1, startOfMonth(month + 1) - 1);
}

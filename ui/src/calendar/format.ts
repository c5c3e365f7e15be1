// Writes the vault's dates for people, no more precisely than they are known.
import { localDay } from "./days";

const DAY = { year: "numeric", month: "short", day: "numeric" } as const;

// Building a formatter is slow, and lists format a date for every row.
const ownDay = new Intl.DateTimeFormat(undefined, DAY);
const ownMoment = new Intl.DateTimeFormat(undefined, {
  ...DAY,
  hour: "numeric",
  minute: "2-digit",
});

// A stated date has no time zone: read and written as UTC, it stays the same day everywhere.
const statedDay = new Intl.DateTimeFormat(undefined, { ...DAY, timeZone: "UTC" });
const statedMonth = new Intl.DateTimeFormat(undefined, {
  year: "numeric",
  month: "long",
  timeZone: "UTC",
});

const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

/** Beside each reading of a date such as 01/02/2024, whose day or month could come first. */
export const AMBIGUOUS = "Ambiguous";

export const formatDay = (timestamp: string) => format(ownDay, timestamp);
export const formatMoment = (timestamp: string) => format(ownMoment, timestamp);

/** "3 days ago" for the past week, and the date for any other day. */
export function formatRecent(timestamp: string, now = new Date()): string {
  const days = localDay(new Date(timestamp)) - localDay(now);
  return days <= 0 && days > -7 ? relative.format(days, "day") : formatDay(timestamp);
}

/** Takes `2024`, `2024-02` or `2024-02-29`. */
export function formatStated(date: string): string {
  const parts = date.split("-").length;
  return parts === 1 ? date : format(parts === 2 ? statedMonth : statedDay, date);
}

function format(formatter: Intl.DateTimeFormat, text: string): string {
  const date = new Date(text);
  return Number.isNaN(date.getTime()) ? text : formatter.format(date);
}

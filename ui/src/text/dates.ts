// Writes the vault's dates for people, no more precisely than they are known.
const DAY = { year: "numeric", month: "short", day: "numeric" } as const;

// Building a formatter is slow, and lists format a date for every row.
const localDay = new Intl.DateTimeFormat(undefined, DAY);
const localMoment = new Intl.DateTimeFormat(undefined, {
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

export const formatDay = (timestamp: string) => format(localDay, timestamp);
export const formatMoment = (timestamp: string) => format(localMoment, timestamp);

/** Takes `2024`, `2024-02` or `2024-02-29`. */
export function formatStated(date: string): string {
  const parts = date.split("-").length;
  return parts === 1 ? date : format(parts === 2 ? statedMonth : statedDay, date);
}

function format(formatter: Intl.DateTimeFormat, text: string): string {
  const date = new Date(text);
  return Number.isNaN(date.getTime()) ? text : formatter.format(date);
}

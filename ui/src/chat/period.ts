// Groups conversations by how long ago they were.
const DAY_MS = 86_400_000;
const month = new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" });

/** The heading that a conversation of this time goes under. */
export function periodOf(time: string, now: number): string {
  const days = Math.round((midnight(now) - midnight(time)) / DAY_MS);
  if (days <= 1) return days === 1 ? "Yesterday" : "Today";
  return days < 7 ? "Past week" : month.format(Date.parse(time));
}

function midnight(time: string | number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

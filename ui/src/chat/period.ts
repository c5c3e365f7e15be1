// Groups conversations by how long ago they were.
const DAY_MS = 86_400_000;

/** The heading that a conversation of this time goes under. */
export function periodOf(time: string, now: number): string {
  const days = Math.round((midnight(now) - midnight(time)) / DAY_MS);
  if (days <= 1) return days === 1 ? "Yesterday" : "Today";
  if (days < 30) return days < 7 ? "Past week" : "Past month";
  const year = new Date(time).getFullYear();
  return year === new Date(now).getFullYear() ? "Earlier this year" : String(year);
}

function midnight(time: string | number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

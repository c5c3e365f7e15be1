// Groups conversations by how long ago they were.
import { localDay } from "../calendar/days";

/** The heading that a conversation of this time goes under. */
export function periodOf(time: string, now: number): string {
  const days = localDay(new Date(now)) - localDay(new Date(time));
  if (days <= 1) return days === 1 ? "Yesterday" : "Today";
  if (days < 30) return days < 7 ? "Past week" : "Past month";
  const year = new Date(time).getFullYear();
  return year === new Date(now).getFullYear() ? "Earlier this year" : String(year);
}

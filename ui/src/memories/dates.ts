// The spans of time that the date filter offers, for nothing typed, a date, or two dates.
import type { Period } from "../bindings";
import { daysFrom, isPeriod } from "../calendar/days";
import { formatStated } from "../calendar/format";
import { named } from "../controls/picker";

export interface Dates {
  name: string;
  since: Period | null;
  until: Period | null;
}

const RECENT = { Today: 1, "Past week": 7, "Past month": 30, "Past year": 365 };

export function datesFor(typed: string, now: Date): Dates[] {
  const [first, second] = (typed.match(/\d[\d-]*/g) ?? []).filter(isPeriod).sort();
  if (first && second) {
    return [
      { name: `${formatStated(first)} to ${formatStated(second)}`, since: first, until: second },
    ];
  }
  if (first) {
    return [
      within(first),
      { name: `Since ${formatStated(first)}`, since: first, until: null },
      { name: `Up to ${formatStated(first)}`, since: null, until: first },
    ];
  }
  const recent = Object.entries(RECENT).map(([name, days]) => ({
    name,
    since: daysFrom(now, 1 - days),
    until: null,
  }));
  const years = [0, 1, 2].map((back) => within(String(now.getFullYear() - back)));
  return named([...recent, ...years], typed);
}

function within(period: Period): Dates {
  const name = `${period.split("-").length === 3 ? "On" : "In"} ${formatStated(period)}`;
  return { name, since: period, until: period };
}

// The stretch of time on screen: how far it reaches, where a day falls on it, and its marks.
import type { Month, Timeline } from "../bindings";
import {
  addMonths,
  firstDay,
  lastDay,
  monthOf,
  startOfMonth,
  toDate,
  type Day,
} from "../calendar/days";

export interface Axis {
  from: Day;
  to: Day;
}

/** How many months the axis reaches back from today. */
export type Reach = number;
export const ALL_TIME: Reach = Infinity;

const REACHES: [Reach, string][] = [
  [3, "Last 3 months"],
  [12, "Last year"],
  [36, "Last 3 years"],
  [60, "Last 5 years"],
  [120, "Last 10 years"],
];
const STEPS_IN_MONTHS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12_000, 60_000];
const MOST_COLUMNS = 96;

const monthName = new Intl.DateTimeFormat(undefined, { month: "short", timeZone: "UTC" });

type Extent = Pick<Timeline, "first_day" | "last_day">;

/** Those that would show less than all time does, and then all time. */
export function reachesOf({ first_day }: Extent, today: Day): [Reach, string][] {
  const first = first_day === null ? today : firstDay(first_day);
  const shorter = REACHES.filter(([months]) => addMonths(today, -months) > first);
  return [...shorter, [ALL_TIME, "All time"]];
}

/** The shortest that shows nine facts in ten, so that a date of birth does not squeeze the rest. */
export function fittingReach(timeline: Extent & Pick<Timeline, "months">, today: Day): Reach {
  const all = countFacts(timeline.months);
  const fits = (reach: Reach) => {
    const { from } = axisOf(timeline, reach, today);
    return countFacts(timeline.months.filter(({ month }) => firstDay(month) >= from)) >= 0.9 * all;
  };
  return reachesOf(timeline, today).find(([reach]) => fits(reach))?.[0] ?? ALL_TIME;
}

/** In whole months. It always holds today, and a share of the future where there are plans. */
export function axisOf({ first_day, last_day }: Extent, reach: Reach, today: Day): Axis {
  const now = monthOf(today);
  const first = Math.min(now - 1, first_day === null ? now : monthOf(firstDay(first_day)));
  const last = Math.max(now, last_day === null ? now : monthOf(lastDay(last_day)));
  return {
    from: startOfMonth(Math.max(first, now - reach)),
    to: startOfMonth(Math.min(last, now + Math.ceil(reach / 4)) + 1) - 1,
  };
}

/** In whole months, until it holds the day. */
export function widened(axis: Axis, day: Day | null): Axis {
  if (day === null) return axis;
  const month = monthOf(day);
  return {
    from: Math.min(axis.from, startOfMonth(month)),
    to: Math.max(axis.to, startOfMonth(month + 1) - 1),
  };
}

export function clampTo({ from, to }: Axis, day: Day): Day {
  return Math.max(from, Math.min(to, day));
}

/** From 0 at the left edge to 100 at the right. */
export function percentOf(axis: Axis, day: Day): number {
  return (100 * (clampTo(axis, day) - axis.from)) / (axis.to - axis.from);
}

export interface Tick {
  at: number;
  label: string;
}

export function ticksOf(axis: Axis, most: number): Tick[] {
  const step = stepOf(axis, most);
  const ticks = [];
  let month = Math.ceil(monthOf(axis.from) / step) * step;
  for (; startOfMonth(month) <= axis.to; month += step) {
    const day = startOfMonth(month);
    const label = month % 12 === 0 ? String(month / 12) : monthName.format(toDate(day));
    ticks.push({ at: percentOf(axis, day), label });
  }
  return ticks;
}

interface Column {
  left: number;
  width: number;
  /** In per cent of the tallest. */
  height: number;
}

/** Heights follow the root of the count, so that one large import does not flatten the rest. */
export function columnsOf(axis: Axis, months: Month[]): Column[] {
  const step = stepOf(axis, MOST_COLUMNS);
  const counts = new Map<number, number>();
  for (const { month, count } of months) {
    const day = firstDay(month);
    if (day !== clampTo(axis, day) || count === 0) continue;
    const start = Math.floor(monthOf(day) / step) * step;
    counts.set(start, (counts.get(start) ?? 0) + count);
  }
  const tallest = Math.max(...counts.values());
  return [...counts].map(([start, count]) => {
    const left = percentOf(axis, startOfMonth(start));
    const width = percentOf(axis, startOfMonth(start + step)) - left;
    return { left, width, height: 100 * Math.sqrt(count / tallest) };
  });
}

export function countFacts(months: Month[]): number {
  return months.reduce((sum, { count }) => sum + count, 0);
}

/** The shortest round number of months that cuts the axis into no more than `most` parts. */
function stepOf({ from, to }: Axis, most: number): number {
  const months = monthOf(to) - monthOf(from) + 1;
  return STEPS_IN_MONTHS.find((step) => months <= step * most) ?? months;
}

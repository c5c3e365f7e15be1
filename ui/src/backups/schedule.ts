// The schedules that the window offers, in words.
import type { Schedule } from "../bindings";
import { formatCount } from "../text/amounts";

export const USUAL = { every_days: 7, keep: 5 };

export function nameInterval(days: number): string {
  return { 1: "Every day", 7: "Every week" }[days] ?? `Every ${formatCount(days, "day")}`;
}

/** With the present value, which the command may have set to any number. */
export function offer(
  usual: number[],
  present: number,
  name: (value: number) => string,
): [number, string][] {
  const values = [...new Set([...usual, present])].sort((a, b) => a - b);
  return values.map((value) => [value, name(value)]);
}

export function describeSchedule({ every_days, keep }: Schedule): string {
  return `${nameInterval(every_days)}, keeping the last ${formatCount(keep, "backup")}.`;
}

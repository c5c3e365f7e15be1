// The days that a typed date may mean.
import * as api from "../api";
import { firstDay, lastDay, toPeriod, type Day } from "../calendar/days";
import { AMBIGUOUS, formatStated } from "../calendar/format";

interface TypedDay {
  day: Day;
  name: string;
  note?: string;
}

/** A month or a year gives its first day and its last. None is after `latest`. */
export async function daysFor(typed: string, latest: Day): Promise<TypedDay[]> {
  const { spans, ambiguous } = await api.readDates(typed);
  const ends = spans.flatMap(({ since, until }) => [
    ...(since === null ? [] : [firstDay(since)]),
    ...(until === null ? [] : [lastDay(until)]),
  ]);
  return [...new Set(ends)]
    .filter((day) => day <= latest)
    .map((day) => ({
      day,
      name: formatStated(toPeriod(day)),
      note: ambiguous ? AMBIGUOUS : undefined,
    }));
}

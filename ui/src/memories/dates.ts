// The spans of time that the date filter offers: recent ones, or those that the engine reads in what was typed.
import * as api from "../api";
import type { DateSpan } from "../bindings";
import { daysFrom } from "../calendar/days";
import { AMBIGUOUS, formatStated } from "../calendar/format";
import { named } from "../controls/picker";

export interface Dates extends DateSpan {
  name: string;
  note?: string;
}

const RECENT = { Today: 1, "Past week": 7, "Past month": 30, "Past year": 365 };

export async function datesFor(typed: string, now: Date): Promise<Dates[]> {
  const { spans, ambiguous } = await api.readDates(typed);
  const note = ambiguous ? AMBIGUOUS : undefined;
  if (spans.length > 0) return spans.map((span) => ({ ...withName(span), note }));
  const recent = Object.entries(RECENT).map(([name, days]) => ({
    name,
    since: daysFrom(now, 1 - days),
    until: null,
  }));
  const years = [0, 1, 2].map((back) => String(now.getFullYear() - back));
  return named([...recent, ...years.map((year) => withName({ since: year, until: year }))], typed);
}

function withName(span: DateSpan): Dates {
  const [since, until] = [span.since, span.until].map((end) => end && formatStated(end));
  if (!since || !until) return { ...span, name: since ? `Since ${since}` : `Up to ${until}` };
  if (span.since !== span.until) return { ...span, name: `${since} to ${until}` };
  return { ...span, name: `${span.since?.split("-").length === 3 ? "On" : "In"} ${since}` };
}

// Puts the picture into words, for its captions and for screen readers.
import type { Clock, Span } from "../bindings";
import { formatStated } from "../calendar/format";
import { formatCount } from "../text/amounts";
import { momentOf } from "./layout";

export function describeDates(span: Span): string {
  const { kind, time, valid_from, valid_to, expiration_date } = span;
  const moment = momentOf(span);
  if (moment) {
    const date = formatStated(moment);
    if (kind === "plan") return `Planned for ${date}`;
    // With no date of its own, it stands on the day when it was told of.
    return time === null ? `By ${date}` : `${moment.split("-").length === 3 ? "On" : "In"} ${date}`;
  }
  const from = valid_from && formatStated(valid_from);
  const to = valid_to && formatStated(valid_to);
  if (to) return from ? `${from} to ${to}` : `Until ${to}`;
  const since = from ? `From ${from}` : "No date given";
  return expiration_date ? `${since}, kept until ${formatStated(expiration_date)}` : since;
}

/** Where it stood on the chosen day. */
export function describeStanding({ kind, holds, upcoming }: Span, clock: Clock): string {
  if (upcoming) return "Upcoming on that day.";
  if (holds && kind === "event" && clock === "true") return "It had happened by that day.";
  return `${holds ? "" : "Not "}${clock === "true" ? "true" : "believed"} on that day.`;
}

/** `daysAhead` is below nought for a day in the past. */
export function describeCount(count: number, clock: Clock, daysAhead: number): string {
  const facts = formatCount(count, "fact");
  if (clock === "known") return `Rosemary ${daysAhead < 0 ? "believed" : "believes"} ${facts}`;
  if (daysAhead > 0) return `${facts} should be true`;
  const [is, was] = count === 1 ? ["is", "was"] : ["are", "were"];
  return `${facts} ${daysAhead < 0 ? was : is} true`;
}

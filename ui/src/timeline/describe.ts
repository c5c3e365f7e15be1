// Puts the picture into words, for its captions and for screen readers.
import type { Clock, Span } from "../bindings";
import { formatStated } from "../calendar/format";
import { formatCount } from "../text/amounts";

export function describeDates({ valid_from, valid_to, expiration_date }: Span): string {
  const from = valid_from && formatStated(valid_from);
  const to = valid_to && formatStated(valid_to);
  if (to) return from ? `${from} to ${to}` : `Until ${to}`;
  const since = from ? `From ${from}` : "No date given";
  return expiration_date ? `${since}, kept until ${formatStated(expiration_date)}` : since;
}

/** `daysAhead` is below nought for a day in the past. */
export function describeCount(count: number, clock: Clock, daysAhead: number): string {
  const facts = formatCount(count, "fact");
  if (clock === "known") return `Rosemary ${daysAhead < 0 ? "believed" : "believes"} ${facts}`;
  if (daysAhead > 0) return `${facts} should be true`;
  const [is, was] = count === 1 ? ["is", "was"] : ["are", "were"];
  return `${facts} ${daysAhead < 0 ? was : is} true`;
}

// Lays the facts of one category out as bars and points, one a row, each above the fact that replaced it.
import type { Period, Span } from "../bindings";
import { firstDay, lastDay, localDay, type Day } from "../calendar/days";
import { percentOf, type Axis } from "./axis";

/** A state lasts. An event is a point, and so is a plan, within the month or year that is all that was said. */
export type Shape = "state" | "event" | "plan";

/** Positions are in per cent of the axis. */
export interface Bar {
  span: Span;
  shape: Shape;
  left: number;
  right: number;
  /** It began before the axis does, or has no stated beginning. */
  openLeft: boolean;
  /** It has no end, or ends after the axis does. */
  openRight: boolean;
  /** The side on which it lies, if it is wholly off the axis. */
  off: "before" | "after" | null;
  /** Where it was learned, if that is on the axis. */
  learned: number | null;
  /** The fact that replaced it, that many rows further down, and where the arrow to it falls. */
  next: { span: Span; rows: number; at: number } | null;
}

export function layOut(spans: Span[], axis: Axis): Bar[] {
  const ordered = inRows(spans);
  const rows = new Map(ordered.map(({ id }, row) => [id, row]));
  return ordered.map((span, row) => {
    const [start, end, learned] = [startOf(span), endOf(span), localDay(new Date(span.created_at))];
    const nextRow = rows.get(span.superseded_by ?? "") ?? row;
    const next = nextRow > row ? ordered[nextRow] : undefined;
    // A successor with no date, or an earlier one, took over where this fact ends.
    const handover = next && startOf(next) > start ? startOf(next) : Math.max(start, end);
    return {
      span,
      shape: shapeOf(span),
      left: percentOf(axis, start),
      right: percentOf(axis, Math.max(start, end)),
      openLeft: start < axis.from,
      openRight: end > axis.to,
      off: start > axis.to ? "after" : end < axis.from ? "before" : null,
      learned: learned >= axis.from && learned <= axis.to ? percentOf(axis, learned) : null,
      next: next ? { span: next, rows: nextRow - row, at: percentOf(axis, handover) } : null,
    };
  });
}

/** A fact and all that it replaced stay together. The longest stories come first, then the oldest. */
function inRows(spans: Span[]): Span[] {
  const byStart = [...spans].sort((a, b) => compare(startOf(a), startOf(b)) || compare(a.id, b.id));
  const ids = new Set(spans.map(({ id }) => id));
  const replacedBy = new Map<string | null, Span[]>();
  for (const span of byStart) {
    const next = ids.has(span.superseded_by ?? "") ? span.superseded_by : null;
    replacedBy.set(next, [...(replacedBy.get(next) ?? []), span]);
  }

  const placed = new Set<Span>();
  const storyOf = (span: Span): Span[] => {
    if (placed.has(span)) return [];
    placed.add(span);
    return [...(replacedBy.get(span.id) ?? []).flatMap(storyOf), span];
  };
  // The second part finds only facts that replace one another in a ring, which an import could bring.
  const stories = [...(replacedBy.get(null) ?? []), ...byStart].map(storyOf);
  return stories.sort((a, b) => b.length - a.length).flat();
}

/** What has no date to be a point at is drawn as a state, and so is what has not been read yet. */
export function shapeOf(span: Span): Shape {
  return (span.kind === "event" || span.kind === "plan") && momentOf(span) ? span.kind : "state";
}

/** When an event was, or a plan is for. The day on which a plan was told of is not its date. */
export function momentOf({ kind, time, valid_from }: Span): Period | null {
  if (kind === "event") return time ?? valid_from;
  return kind === "plan" ? time : null;
}

function startOf(span: Span): Day {
  const start = momentOf(span) ?? span.valid_from;
  return start === null ? -Infinity : firstDay(start);
}

function endOf(span: Span): Day {
  const moment = momentOf(span);
  const ends = moment ? [moment] : [span.valid_to, span.expiration_date];
  return Math.min(...ends.map((end) => (end ? lastDay(end) : Infinity)));
}

function compare<T extends number | string>(a: T, b: T): number {
  return a < b ? -1 : Number(a > b);
}

// Whatever facts the vault holds, each is drawn once, on the axis, above what replaced it.
import { expect, test } from "vitest";
import type { Span } from "../bindings";
import { firstDay, toPeriod } from "../calendar/days";
import { percentOf, type Axis } from "./axis";
import { layOut } from "./layout";

const AXIS: Axis = { from: firstDay("2020-01-01"), to: firstDay("2024-12-31") };

function span(id: string, fields: Partial<Span> = {}): Span {
  return {
    id,
    memory: id,
    state: "confirmed",
    valid_from: null,
    valid_to: null,
    expiration_date: null,
    created_at: "2023-06-15T12:00:00Z",
    superseded_by: null,
    holds: true,
    kind: null,
    time: null,
    upcoming: false,
    ...fields,
  };
}

/** Gives whole numbers below a bound, the same ones for the same seed. */
function dice(seed: number): (bound: number) => number {
  let state = seed * 7919;
  return (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
}

/** With dates of every precision on both sides of the axis, and links to absent facts. */
function randomSpans(roll: (bound: number) => number, rings: boolean): Span[] {
  const count = roll(40);
  const date = () =>
    roll(3) === 0 ? null : toPeriod(AXIS.from - 900 + roll(3600)).slice(0, 4 + 3 * roll(3));
  return Array.from({ length: count }, (_, index) =>
    span(`m${index}`, {
      valid_from: date(),
      valid_to: date(),
      expiration_date: date(),
      superseded_by: roll(2) === 0 ? null : `m${rings ? roll(count) : index + 1 + roll(8)}`,
    }),
  );
}

test("every fact gets one bar on the axis, whatever the order in which they come", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const spans = randomSpans(dice(seed), true);
    const bars = layOut(spans, AXIS);
    expect(bars.map((bar) => bar.span.id).sort(), `seed ${seed}`).toEqual(
      spans.map(({ id }) => id).sort(),
    );
    const astray = bars.filter(({ left, right }) => !(0 <= left && left <= right && right <= 100));
    expect(astray, `seed ${seed}`).toEqual([]);
    expect(layOut([...spans].reverse(), AXIS), `seed ${seed}`).toEqual(bars);
  }
});

test("every replacement points down to its own row, past none but its own story", () => {
  let links = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const bars = layOut(randomSpans(dice(seed), false), AXIS);
    bars.forEach(({ span, left, next }, row) => {
      const target = bars.findIndex((bar) => bar.span.id === span.superseded_by);
      if (target === -1) return expect(next, `seed ${seed}`).toBeNull();
      links += 1;
      expect(next?.rows, `seed ${seed}`).toBe(target - row);
      const bothBegun = Math.max(left, bars[target]?.left ?? 0);
      expect(next?.at, `seed ${seed}`).toBeGreaterThanOrEqual(bothBegun);
      const strangers = bars
        .slice(row, target)
        .filter((bar, step) => !bar.next || row + step + bar.next.rows > target);
      expect(strangers, `seed ${seed}`).toEqual([]);
    });
  }
  expect(links).toBeGreaterThan(1000);
});

test("a vague date covers all of its period, and an expiry ends a bar early", () => {
  const [vague, expiring, plan] = layOut(
    [
      span("vague", { valid_from: "2021", valid_to: "2022-02" }),
      span("expiring", { valid_from: "2021-05-05", expiration_date: "2021-06-01" }),
      span("plan", { valid_from: "2031" }),
    ],
    AXIS,
  );
  const at = (date: string) => percentOf(AXIS, firstDay(date));
  expect(vague).toMatchObject({ left: at("2021-01-01"), right: at("2022-02-28") });
  expect(expiring).toMatchObject({ right: at("2021-06-01"), openLeft: false, openRight: false });
  expect(plan).toMatchObject({ left: 100, right: 100, off: "after" });
});

test("a story of replacements comes before older facts that stand alone", () => {
  const bars = layOut(
    [
      span("born", { valid_from: "1990" }),
      span("Porto", { valid_from: "2023" }),
      span("Leeds", { valid_from: "2021", valid_to: "2023", superseded_by: "Porto" }),
    ],
    AXIS,
  );
  expect(bars.map(({ span }) => span.id)).toEqual(["Leeds", "Porto", "born"]);
});

test("an event and a plan are points on their own dates, and a plan with none is a bar", () => {
  const told = { valid_from: "2020-03-01" };
  const [undated, event, plan] = layOut(
    [
      span("undated", { ...told, kind: "plan" }),
      span("wedding", { ...told, kind: "event", time: "2021-06-04" }),
      span("trip", { ...told, kind: "plan", time: "2024-05" }),
    ],
    AXIS,
  );
  const at = (date: string) => percentOf(AXIS, firstDay(date));
  expect(undated).toMatchObject({ shape: "state", openRight: true });
  expect(event).toMatchObject({ shape: "event", left: at("2021-06-04"), right: at("2021-06-04") });
  expect(plan).toMatchObject({ shape: "plan", left: at("2024-05-01"), right: at("2024-05-31") });
});

// The axis holds today, stays readable at any length, and is crossed by a few keys.
import { expect, test } from "vitest";
import { firstDay, lastDay, toPeriod } from "../calendar/days";
import { ALL_TIME, axisOf, columnsOf, fittingReach, reachesOf, ticksOf } from "./axis";
import { describeCount } from "./describe";
import { dayAfterKey } from "./slider";

const TODAY = firstDay("2024-06-15");
const LIFE = { first_day: "1985", last_day: "2031-03" };

function ends(...asked: Parameters<typeof axisOf>) {
  const { from, to } = axisOf(...asked);
  return [toPeriod(from), toPeriod(to)];
}

test("a period ends on its last day, in a leap year and in the first century too", () => {
  const last = ["2024", "2024-02", "2023-02", "2024-02-10", "0079"].map(lastDay).map(toPeriod);
  expect(last).toEqual(["2024-12-31", "2024-02-29", "2023-02-28", "2024-02-10", "0079-12-31"]);
});

test("a short reach shows a little of the future, and all time shows every plan", () => {
  expect(ends(LIFE, 12, TODAY)).toEqual(["2023-06-01", "2024-09-30"]);
  expect(ends(LIFE, ALL_TIME, TODAY)).toEqual(["1985-01-01", "2031-03-31"]);
});

test("a vault of one day, or of plans alone, still has an axis around today", () => {
  const day = { first_day: "2024-06-15", last_day: "2024-06-15" };
  expect(ends(day, ALL_TIME, TODAY)).toEqual(["2024-05-01", "2024-06-30"]);
  expect(reachesOf(day, TODAY)).toEqual([[ALL_TIME, "All time"]]);
  const plans = { first_day: "2025", last_day: "2025" };
  expect(ends(plans, ALL_TIME, TODAY)).toEqual(["2024-05-01", "2025-12-31"]);
});

test("one date of birth does not decide the reach, but many old facts do", () => {
  const months = (old: number) => [
    { month: "1985-01", count: old },
    { month: "2022-03", count: 30 },
  ];
  expect(fittingReach({ ...LIFE, months: months(1) }, TODAY)).toBe(36);
  expect(fittingReach({ ...LIFE, months: months(10) }, TODAY)).toBe(ALL_TIME);
});

test("marks fall on round dates, and never outnumber the room for them", () => {
  const labels = (first_day: string, last_day: string, most: number) =>
    ticksOf(axisOf({ first_day, last_day }, ALL_TIME, TODAY), most).map(({ label }) => label);
  expect(labels("1985", "2031", 5)).toEqual(["1990", "2000", "2010", "2020", "2030"]);
  expect(labels("2023-08", "2024-06", 4)).toEqual([expect.any(String), "2024", expect.any(String)]);
  expect(labels("0001", "9999", 2)).toEqual(["5000"]);
});

test("columns add up the months that they cover, and leave out those off the axis", () => {
  const months = Object.entries({ "1901-01": 900, "2000-01": 1, "2000-06": 3, "2020-01": 16 });
  const columns = columnsOf(
    axisOf(LIFE, ALL_TIME, TODAY),
    months.map(([month, count]) => ({ month, count })),
  );
  expect(columns.map(({ height }) => height)).toEqual([50, 100]);
});

test("keys move the slider by a month, a day or a year", () => {
  const after = (key: string, shiftKey = false) => {
    const day = dayAfterKey(firstDay("2024-03-31"), { key, shiftKey });
    return day && toPeriod(day);
  };
  expect([after("ArrowLeft"), after("ArrowRight", true), after("PageDown"), after("Tab")]).toEqual([
    "2024-02-29",
    "2024-04-01",
    "2023-03-31",
    null,
  ]);
});

test("the caption keeps to its clock and its tense", () => {
  expect(describeCount(1, "true", -1)).toBe("1 fact was true");
  expect(describeCount(2, "true", 0)).toBe("2 facts are true");
  expect(describeCount(2, "true", 1)).toBe("2 facts should be true");
  expect(describeCount(0, "known", -1)).toBe("Rosemary believed 0 facts");
});

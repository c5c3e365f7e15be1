// The date filter offers recent spans, and understands one date or two.
import { expect, test } from "vitest";
import { datesFor } from "./dates";

const NOW = new Date(2024, 2, 3, 23, 30);
const spans = (typed: string) => datesFor(typed, NOW).map(({ since, until }) => [since, until]);

test("the past week is seven days, today among them", () => {
  expect(spans("week")).toEqual([["2024-02-26", null]]);
});

test("one date is offered as a span, a start and an end", () => {
  expect(spans("2023-06")).toEqual([
    ["2023-06", "2023-06"],
    ["2023-06", null],
    [null, "2023-06"],
  ]);
});

test("two dates are a range, in whichever order they come", () => {
  expect(spans("2024-01-05 to 2022")).toEqual([["2022", "2024-01-05"]]);
});

test("a day that never was is not offered", () => {
  expect(spans("2023-02-29")).toEqual([]);
});

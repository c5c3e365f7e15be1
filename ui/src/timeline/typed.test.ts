// A typed date gives the days that it may mean, and the axis grows to hold the one that is chosen.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import { firstDay, toPeriod } from "../calendar/days";
import { widened } from "./axis";
import { daysFor } from "./typed";

vi.mock("../api");

test("a month gives its first and its last day, as far as the clock goes", async () => {
  const spans = [
    { since: "2024-02", until: "2024-02" },
    { since: "2024-02", until: null },
  ];
  vi.mocked(api.readDates).mockResolvedValue({ spans, ambiguous: false });
  const days = async (latest: number) =>
    (await daysFor("", latest)).map(({ day }) => toPeriod(day));
  expect(await days(Infinity)).toEqual(["2024-02-01", "2024-02-29"]);
  expect(await days(firstDay("2024-02-10"))).toEqual(["2024-02-01"]);
});

test("the axis grows by whole months, on either side", () => {
  const axis = { from: firstDay("2020"), to: firstDay("2020-12-31") };
  const ends = (day: string) => Object.values(widened(axis, firstDay(day))).map(toPeriod);
  expect(ends("1999-05-17")).toEqual(["1999-05-01", "2020-12-31"]);
  expect(ends("2030-02-02")).toEqual(["2020-01-01", "2030-02-28"]);
});

// The date filter offers recent spans, and names those that the engine reads in what was typed.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import type { DateSpan } from "../bindings";
import { datesFor } from "./dates";

vi.mock("../api");

function offered(typed: string, spans: DateSpan[], ambiguous = false) {
  vi.mocked(api.readDates).mockResolvedValue({ spans, ambiguous });
  return datesFor(typed, new Date(2024, 2, 3, 23, 30));
}

test("the past week is seven days, today among them", async () => {
  expect(await offered("week", [])).toMatchObject([{ since: "2024-02-26", until: null }]);
});

test("each span is named for its ends", async () => {
  const dates = await offered("", [
    { since: "2023", until: "2023" },
    { since: "2023", until: null },
    { since: null, until: "2023" },
    { since: "2022", until: "2023" },
  ]);
  expect(dates.map(({ name }) => name)).toEqual([
    "In 2023",
    "Since 2023",
    "Up to 2023",
    "2022 to 2023",
  ]);
});

test("an ambiguous date is called so, and what is no date is not offered", async () => {
  const [reading] = await offered("01/02/2024", [{ since: "2024-02-01", until: null }], true);
  expect(reading?.note).toBe("Ambiguous");
  expect(await offered("30/02/2024", [])).toEqual([]);
});

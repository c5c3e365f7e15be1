// Days are the user's own, whatever the hour.
import { expect, test } from "vitest";
import { daysFrom, hasPassed, isPeriod } from "./days";
import { formatRecent } from "./format";

const NOW = new Date(2024, 2, 1, 0, 10);

test("yesterday can be a leap day, and twenty minutes ago", () => {
  expect(daysFrom(NOW, -1)).toBe("2024-02-29");
  expect(formatRecent(new Date(2024, 1, 29, 23, 50).toISOString(), NOW)).toBe("yesterday");
});

test("an older mention is given by its date", () => {
  expect(formatRecent(new Date(2023, 5, 15).toISOString(), NOW)).toContain("2023");
});

test.each([
  ["2024-02-29", true],
  ["2024-02", true],
  ["2024-03-01", false],
  ["2024-03", false],
  ["2024", false],
])("%s has passed: %s", (period, passed) => expect(hasPassed(period, NOW)).toBe(passed));

test.each(["", "24", "2024-13", "2023-02-29", "2024-1-5", "soon"])("%j is no date", (text) => {
  expect(isPeriod(text)).toBe(false);
});

// A conversation's heading goes by the user's own calendar days.
import { expect, test } from "vitest";
import { periodOf } from "./period";

test.each([
  ["2025-03-10T00:05", "Today"],
  ["2025-03-09T23:55", "Yesterday"],
  ["2025-03-04T01:00", "Past week"],
  ["2025-03-03T23:00", "Past month"],
  ["2025-01-01T00:00", "Earlier this year"],
  ["2024-12-31T23:00", "2024"],
])("%s goes under %s", (time, heading) => {
  expect(periodOf(time, Date.parse("2025-03-10T09:00"))).toBe(heading);
});

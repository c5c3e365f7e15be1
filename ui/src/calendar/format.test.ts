// A stated date keeps its precision and its day, in any time zone.
import { expect, test, vi } from "vitest";

test.each(["America/Los_Angeles", "Pacific/Auckland"])("in %s", async (zone) => {
  vi.stubEnv("TZ", zone);
  vi.resetModules();
  const { formatStated } = await import("./format");
  expect(formatStated("2024")).toBe("2024");
  expect(formatStated("2024-01")).toBe(
    new Date(2024, 0).toLocaleDateString(undefined, { year: "numeric", month: "long" }),
  );
  expect(formatStated("2024-02-29")).toBe(
    new Date(2024, 1, 29).toLocaleDateString(undefined, {
      year: "numeric",
      month: "short",
      day: "numeric",
    }),
  );
});

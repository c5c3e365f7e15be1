// Any row of a list of any length can be scrolled into sight, and only a screenful is drawn.
import { expect, test } from "vitest";
import { layOut, scrollTopFor } from "./viewport";

const frame = (count: number, scrollTop = 0) => ({ count, rowHeight: 56, height: 600, scrollTop });

test.each([3, 100_000, 2_000_000])("every part of %i rows can be reached", (count) => {
  for (const index of [0, 1, Math.floor(count / 3), count - 2, count - 1]) {
    const scrollTop = scrollTopFor(frame(count), index);
    const { first, end, top, height } = layOut(frame(count, scrollTop));
    const drawnAt = top + (index - first) * 56 - scrollTop;
    expect(index >= first && index < end).toBe(true);
    expect(drawnAt).toBeGreaterThanOrEqual(-1);
    expect(drawnAt + 56).toBeLessThanOrEqual(601);
    expect(end - first).toBeLessThan(30);
    expect(height).toBeLessThan(2 ** 24);
  }
});

test("a row that is in sight moves nothing, and one above comes to the top", () => {
  expect(scrollTopFor(frame(1000, 5600), 105)).toBe(5600);
  expect(scrollTopFor(frame(1000, 5600), 50)).toBe(2800);
});

test("a list that has shrunk beneath its position still draws its rows", () => {
  expect(layOut(frame(4, 90_000))).toEqual({ height: 224, first: 0, end: 4, top: 0 });
});

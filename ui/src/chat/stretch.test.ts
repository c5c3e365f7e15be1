// A long conversation is drawn in part, and every turn can be reached.
import { expect, test } from "vitest";
import { Stretch } from "./stretch.svelte";

test("a short conversation is whole, and a long one shows its end", () => {
  expect(new Stretch().bounds(79, -1)).toEqual([0, 79]);
  expect(new Stretch().bounds(5010, -1)).toEqual([4960, 5010]);
});

test("it grows both ways from the turn that was asked for, up to the ends", () => {
  const stretch = new Stretch();
  expect(stretch.bounds(100, 30)).toEqual([20, 70]);
  stretch.showEarlier();
  stretch.showLater();
  expect(stretch.bounds(100, 30)).toEqual([0, 100]);
});

// A growing list asks for no more than the engine allows, and never shows a row twice.
import { expect, test } from "vitest";
import { MOST_ROWS } from "../api";
import { Pages } from "./pages.svelte";

function listOf(count: number, afterRead: (names: string[]) => void = () => {}) {
  const names = Array.from({ length: count }, (_, index) => `name ${index}`);
  const read = (offset: number, limit: number) => {
    expect(limit).toBeLessThanOrEqual(MOST_ROWS);
    const page = { rows: names.slice(offset, offset + limit), total: names.length };
    afterRead(names);
    return Promise.resolve(page);
  };
  return { names, pages: new Pages(read, (name) => name) };
}

async function showMore(pages: Pages<string>, times: number) {
  for (let time = 0; time < times; time++) await pages.more();
}

test("it grows past the engine's largest page, and a new question starts short", async () => {
  const { names, pages } = listOf(620);
  await showMore(pages, 13);
  expect([pages.rows, pages.left]).toEqual([names, 0]);
  await pages.restart();
  expect([pages.rows.length, pages.left]).toEqual([60, 560]);
});

test("a row that a write pushes onto the next page is listed once", async () => {
  const { pages } = listOf(900, (names) => names.unshift(`new ${names.length}`));
  await showMore(pages, 12);
  expect(pages.rows.length).toBeGreaterThan(MOST_ROWS);
  expect(new Set(pages.rows).size).toBe(pages.rows.length);
});

test("a list that is not counted knows whether it has more, even at a page's very end", async () => {
  const names = Array.from({ length: 120 }, (_, index) => `name ${index}`);
  const read = async (offset: number, limit: number) => ({
    rows: names.slice(offset, offset + limit),
  });
  const pages = new Pages(read, (name: string) => name);
  await pages.query.refresh();
  expect([pages.rows, pages.hasMore]).toEqual([names.slice(0, 60), true]);
  await pages.more();
  expect([pages.rows, pages.hasMore]).toEqual([names, false]);
});

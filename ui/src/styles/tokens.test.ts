// The tokens meet WCAG AA in every pairing, also those that only a hover or an error shows.
import { expect, test } from "vitest";
import tokens from "./tokens.css?raw";

const TEXTS = ["text", "text-quiet", "accent", "caution", "danger"];
const GROUNDS = ["ground", "ground-quiet", "ground-hover", "ground-raised"];
const TINTS = ["accent-soft", "caution-soft", "danger-soft"];

test.each(["light", "dark"])("in the %s theme", (theme) => {
  const block = tokens.split('[data-theme="dark"]')[theme === "dark" ? 1 : 0] ?? "";
  const faint = (inks: string[], grounds: string[], least: number) =>
    inks
      .flatMap((ink) => grounds.map((ground) => [ink, ground]))
      .filter((pair) => !(contrast(pair.map((name) => luminance(block, name))) >= least));

  expect(faint(TEXTS, [...GROUNDS, ...TINTS], 4.5)).toEqual([]);
  expect(faint(["on-solid"], ["accent", "danger"], 4.5)).toEqual([]);
  expect(faint(["line-tick"], GROUNDS, 3)).toEqual([]);
});

function contrast(pair: number[]): number {
  return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
}

/** NaN if the theme lacks the token. */
function luminance(block: string, name: string): number {
  const hex = new RegExp(`--${name}: #(\\w{6});`).exec(block)?.[1] ?? "";
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
    const part = parseInt(hex.slice(2 * at, 2 * at + 2), 16) / 255;
    return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  }, 0);
}

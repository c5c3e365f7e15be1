// A key answers the question that is in front and no other, and each answer can be taken back.
import { beforeEach, expect, test, vi } from "vitest";
import * as api from "../api";
import { steps } from "../state/steps.svelte";
import { listed, refusal } from "../testing/samples";
import { Deck } from "./deck.svelte";
import { answersTo } from "./questions";

vi.mock("../api");

let held: string[];
let suggested: string[];
let decided: Set<string>;

beforeEach(() => {
  vi.resetAllMocks();
  steps.clear();
  [held, suggested, decided] = [["a", "b", "c"], [], new Set()];
  const tokens: string[] = [];
  const open = (ids: string[]) => ids.filter((id) => !decided.has(id)).map((id) => listed(id));
  vi.mocked(api.review).mockImplementation(async () => ({
    held: open(held),
    held_total: open(held).length,
    conflicts: [],
    conflict_total: 0,
    suggested: open(suggested),
  }));
  vi.mocked(api.decide).mockImplementation(async ([id = ""]) => {
    decided.add(id);
    return tokens.push(id) - 1;
  });
  vi.mocked(api.undo).mockImplementation(async (token) => {
    decided.delete(tokens[token] ?? "");
    return null;
  });
});

async function opened(): Promise<Deck> {
  const deck = new Deck();
  await deck.review.refresh();
  deck.settle();
  return deck;
}

async function confirm(deck: Deck): Promise<void> {
  const [answer] = deck.question ? answersTo(deck.question) : [];
  if (answer) await deck.answer(answer);
}

test("an answer leads to the next question, and the last leads back to what was skipped", async () => {
  const deck = await opened();
  deck.turn(1);
  await confirm(deck);
  expect(deck.question?.id).toBe("c");
  await confirm(deck);
  expect([deck.question?.id, deck.total]).toEqual(["a", 1]);
});

test("a question that arrives later does not take the place of the one in front", async () => {
  const deck = await opened();
  held.unshift("new");
  await deck.review.refresh();
  expect(deck.question?.id).toBe("a");
});

test("a double press answers once", async () => {
  const deck = await opened();
  await Promise.all([confirm(deck), confirm(deck)]);
  expect([...decided]).toEqual(["a"]);
});

test("undo brings each question back in turn", async () => {
  const deck = await opened();
  await confirm(deck);
  await confirm(deck);
  await deck.undo();
  expect(deck.question?.id).toBe("b");
  await deck.undo();
  expect([deck.question?.id, steps.next, decided.size]).toEqual(["a", undefined, 0]);
});

test("an answer can still be undone in a later sitting", async () => {
  const first = await opened();
  first.turn(1);
  await confirm(first);
  const second = await opened();
  await second.undo();
  expect([second.question?.id, decided.size]).toEqual(["b", 0]);
});

test("a refused answer leaves the question in front, and nothing to undo", async () => {
  const deck = await opened();
  vi.mocked(api.decide).mockRejectedValue(refusal("vault_busy"));
  await confirm(deck);
  expect([deck.question?.id, steps.next, deck.deciding.error?.code]).toEqual([
    "a",
    undefined,
    "vault_busy",
  ]);
});

test("suggestions are asked only once accepted, and an undo goes back to them", async () => {
  [held, suggested] = [[], ["s"]];
  const deck = await opened();
  expect([deck.question, deck.total, deck.offered]).toEqual([undefined, 0, 1]);
  deck.suggest(true);
  await confirm(deck);
  expect(deck.suggesting).toBe(false);
  await deck.undo();
  expect([deck.suggesting, deck.question?.id]).toEqual([true, "s"]);
});

test("the keys of a conflict keep the side that they stand under", async () => {
  const [earlier, later] = [listed("earlier"), listed("later")];
  const answers = answersTo({ kind: "conflict", id: "pair", earlier, later });
  for (const key of ["1", "2"]) await answers.find((answer) => answer.key === key)?.give();
  expect(vi.mocked(api.keepOne).mock.calls).toEqual([
    ["earlier", "later"],
    ["later", "earlier"],
  ]);
});

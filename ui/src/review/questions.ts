// What review asks about, and the answers that each kind of question takes.
import * as api from "../api";
import type { Conflict, Listed, Review } from "../bindings";
import { nameOf } from "../memory/actions";

export type Question =
  | ({ kind: "conflict"; id: string } & Conflict)
  | { kind: "held" | "suggested"; id: string; row: Listed };

export interface Answer {
  key: string;
  name: string;
  testid: string;
  /** Said afterwards, and by Undo. */
  done: string;
  give: () => Promise<api.UndoToken | null>;
}

/** Conflicts come first: until they are decided, replies are given both sides. */
export function waiting({ conflicts, held }: Review): Question[] {
  return [
    ...conflicts.map((pair) => ({
      kind: "conflict" as const,
      id: `${pair.earlier.memory.id} ${pair.later.memory.id}`,
      ...pair,
    })),
    ...held.map((row) => ({ kind: "held" as const, id: row.memory.id, row })),
  ];
}

export function suggested(review: Review): Question[] {
  return review.suggested.map((row) => ({ kind: "suggested", id: row.memory.id, row }));
}

export function answersTo(question: Question): Answer[] {
  if (question.kind === "conflict") {
    const [earlier, later] = [question.earlier.memory.id, question.later.memory.id];
    const [first, second] = [question.earlier, question.later].map(({ memory }) =>
      nameOf([memory]),
    );
    return [
      {
        key: "1",
        name: "Keep this one",
        testid: "keep-earlier",
        done: `Kept ${first} in place of ${second}`,
        give: () => api.keepOne(earlier, later),
      },
      {
        key: "2",
        name: "Keep this one",
        testid: "keep-later",
        done: `Kept ${second} in place of ${first}`,
        give: () => api.keepOne(later, earlier),
      },
      {
        key: "B",
        name: "Both are true",
        testid: "keep-both",
        done: `Kept both ${first} and ${second}`,
        give: () => api.keepBoth(earlier, later),
      },
    ];
  }
  const [ids, named] = [[question.id], nameOf([question.row.memory])];
  return [
    {
      key: "C",
      name: "Confirm",
      testid: "review-confirm",
      done: `Confirmed ${named}`,
      give: () => api.decide(ids, "confirm"),
    },
    {
      key: "D",
      name: "Delete",
      testid: "review-delete",
      done: `Deleted ${named}`,
      give: () => api.decide(ids, "delete"),
    },
  ];
}

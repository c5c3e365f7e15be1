// Asks the engine for as many facts as a picture can hold.
import * as api from "../api";
import type { Timeline, TimelineView } from "../bindings";
import { countFacts } from "./axis";

export type Question = Omit<TimelineView, "limit">;

/** An answer keeps its question, so that a caption never runs ahead of its numbers. */
export type Picture = Timeline & { question: Question };

const FEW = 6;
const MANY = 100;
/** Up to this many facts are all drawn, so that no row comes or goes as the slider moves. */
const SMALL_VAULT = 300;

export async function readPicture(question: Question): Promise<Picture> {
  const read = async (limit: number) => ({
    ...(await api.timeline({ ...question, limit })),
    question,
  });
  if (question.category !== null) return read(MANY);
  const few = await read(FEW);
  const whole = few.groups.every(({ spans, total }) => spans.length === total);
  return whole || countFacts(few.months) > SMALL_VAULT ? few : read(MANY);
}

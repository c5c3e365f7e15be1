// What can be put right about a memory without new words, and the choices that each repair offers.
import * as api from "../api";
import type { ClaimKind, EntitySummary, Memory, MemoryDetail, Period, Repair } from "../bindings";
import { daysFrom } from "../calendar/days";
import { AMBIGUOUS, formatStated } from "../calendar/format";
import { named, type Offer, type Offers } from "../controls/picker";
import { describeEntity } from "../people/kinds";
import { nameOf } from "./actions";
import { CATEGORIES, CATEGORY_NAMES } from "./categories";
import { CLAIM_KINDS, WHOM_NAMES } from "./claims";
import { STATE_NAMES } from "./states";

const MOST = 30;

/** What one picker asks. */
export interface Choice {
  label: string;
  offers: Offers;
  placeholder?: string;
  nothing?: string;
  wide?: boolean;
}

export interface Repairable {
  name: string;
  key: string;
  testid: string;
  /** How the memory has it now. A repair that ties it to something else has none. */
  value?: string;
  choice: Choice;
}

interface Outcomes {
  repair: (change: Repair, done: string) => void;
  /** For a choice that needs a second. */
  ask: (choice: Choice) => void;
}

export function repairsOf(detail: MemoryDetail, outcomes: Outcomes): Repairable[] {
  const { memory, entities } = detail;
  const it = nameOf([memory]);
  const from = CLAIM_KINDS[memory.claim?.kind ?? "state"].from;
  const other = (label: string, kind: "replaces" | "replaced_by" | "both_true", verb: string) =>
    otherMemory(detail, label, (chosen) =>
      outcomes.repair({ kind, value: chosen.id }, `Said that ${it} ${verb} ${nameOf([chosen])}`),
    );
  const all: Repairable[] = [
    { name: "About", key: "W", testid: "subject", ...subject(detail, outcomes) },
    { name: "Category", key: "G", testid: "category", ...category(memory, outcomes) },
    { name: "Kind", key: "I", testid: "kind", ...kind(memory, outcomes) },
    { name: from, key: "F", testid: "from", ...date(memory, "valid_from", from, outcomes) },
    { name: "Until", key: "T", testid: "until", ...date(memory, "valid_to", "Until", outcomes) },
    {
      name: "This replaced…",
      key: "S",
      testid: "replaces",
      choice: other("The memory that this replaced", "replaces", "replaced"),
    },
    {
      name: "Replaced by…",
      key: "Y",
      testid: "replaced-by",
      choice: other("The memory that replaced this", "replaced_by", "was replaced by"),
    },
    {
      name: "Both are true…",
      key: "B",
      testid: "both-true",
      choice: other("The memory that is true as well", "both_true", "is true beside"),
    },
    { name: "Move to a page…", key: "M", testid: "move", choice: move(detail, outcomes) },
  ];
  return all.filter(({ testid }) => testid !== "move" || entities.length > 0);
}

function subject({ memory, entities, subject }: MemoryDetail, { repair }: Outcomes) {
  const about = (change: Repair, whom: string) => () =>
    repair(change, `Said that ${nameOf([memory])} is about ${whom}`);
  const offers = async (typed: string): Promise<Offer[]> => {
    const pages = await Promise.all(
      typed === ""
        ? [api.entities("", "person", 0, MOST), api.entities("", "animal", 0, MOST)]
        : [api.entities(typed, null, 0, MOST)],
    );
    const mentioned = entities.filter(({ kind }) => ["person", "animal", "other"].includes(kind));
    const found = distinct([...named(mentioned, typed), ...pages.flatMap(({ rows }) => rows)]);
    const user = {
      name: WHOM_NAMES.user,
      chosen: memory.claim?.subject === "user",
      choose: about({ kind: "about_user" }, "you"),
    };
    const known = nearestFirst(found, typed).map((entity) => ({
      name: entity.name,
      note: describeEntity(entity),
      chosen: entity.id === subject,
      choose: about({ kind: "about", value: entity.id }, entity.name),
    }));
    const choose = about({ kind: "about_new", value: typed }, typed);
    const unknown = typed === "" ? [] : [{ name: typed, note: "Someone new", choose }];
    return unticked([...named([user], typed), ...known, ...unknown], typed);
  };
  const whom = memory.claim ? WHOM_NAMES[memory.claim.subject] : "Not read yet";
  return {
    value: entities.find(({ id }) => id === subject)?.name ?? whom,
    choice: { label: "Whom it is about", offers },
  };
}

function category(memory: Memory, { repair }: Outcomes) {
  const offers = CATEGORIES.map((value) => ({
    name: CATEGORY_NAMES[value],
    chosen: memory.categories[0] === value,
    choose: () =>
      repair(
        { kind: "category", value },
        `Filed ${nameOf([memory])} under ${CATEGORY_NAMES[value]}`,
      ),
  }));
  return {
    value: memory.categories.map((it) => CATEGORY_NAMES[it]).join(", ") || "None yet",
    choice: { label: "Category", offers: (typed: string) => unticked(named(offers, typed), typed) },
  };
}

function kind(memory: Memory, { repair }: Outcomes) {
  const offers = (Object.keys(CLAIM_KINDS) as ClaimKind[]).map((value) => {
    const { name, note } = CLAIM_KINDS[value];
    const done = `Changed the kind of ${nameOf([memory])} to ${name}`;
    const choose = () => repair({ kind: "kind", value }, done);
    return { name, note, chosen: memory.claim?.kind === value, choose };
  });
  return {
    value: memory.claim ? CLAIM_KINDS[memory.claim.kind].name : "Not read yet",
    choice: { label: "Kind", offers: (typed: string) => unticked(named(offers, typed), typed) },
  };
}

function date(
  memory: Memory,
  kind: "valid_from" | "valid_to",
  label: string,
  { repair }: Outcomes,
) {
  const what = `${kind === "valid_from" ? "date" : "end"} of ${nameOf([memory])}`;
  const offer = (name: string, value: Period | null): Offer => {
    const done = value ? `Set the ${what} to ${formatStated(value)}` : `Cleared the ${what}`;
    return { name, choose: () => repair({ kind, value }, done) };
  };
  const today = daysFrom(new Date(), 0);
  const isOver = kind === "valid_to" && memory.state === "superseded";
  const fixed = [offer("Today", today), offer(isOver ? "It is still true" : "No date", null)];
  const offers = async (typed: string) => {
    if (typed === "") return fixed;
    const { spans, ambiguous } = await api.readDates(typed);
    const dates = new Set(spans.flatMap(({ since, until }) => [since ?? [], until ?? []].flat()));
    const note = ambiguous ? AMBIGUOUS : undefined;
    const read = [...dates].map((date) => ({ ...offer(formatStated(date), date), note }));
    return [...read, ...named(fixed, typed)];
  };
  const nothing = "Write a date like 2024, June 2024 or 30 June 2024.";
  const value = memory[kind];
  return {
    value: value ? formatStated(value) : "No date",
    choice: { label, offers, placeholder: "Choose, or type a date…", nothing },
  };
}

/** Before anything is typed: those that it is tied to already, and then those of its category. */
function otherMemory(detail: MemoryDetail, label: string, choose: (other: Memory) => void): Choice {
  const { memory, conflicts, replaced, replaced_by } = detail;
  const offers = async (words: string) => {
    const category = words === "" ? (memory.categories[0] ?? null) : null;
    const states: Memory["state"][] = ["unreviewed", "confirmed", "superseded"];
    const narrowing = { ...api.EVERY_MEMORY, words, category, states };
    const { rows } = await api.browseMemories(narrowing, "mentioned", 0, MOST);
    const tied =
      words === "" ? [...conflicts, ...(replaced_by ? [replaced_by] : []), ...replaced] : [];
    return distinct([...tied, ...rows.map((row) => row.memory)])
      .filter(({ id, state }) => id !== memory.id && states.includes(state))
      .map((other) => ({
        name: other.memory,
        note: other.state === "superseded" ? STATE_NAMES.superseded : undefined,
        choose: () => choose(other),
      }));
  };
  return { label, offers, nothing: "No other memory has those words.", wide: true };
}

function move({ memory, entities }: MemoryDetail, { repair, ask }: Outcomes): Choice {
  const away = (from: EntitySummary): Choice => ({
    label: `Move from ${from.name} to`,
    nothing: "No other page has that name.",
    async offers(typed) {
      const { rows } = await api.entities(typed, typed === "" ? from.kind : null, 0, MOST);
      const others = rows.filter(({ id }) => id !== from.id);
      return nearestFirst(others, typed || from.name).map((to) => ({
        name: to.name,
        note: describeEntity(to),
        choose: () =>
          repair(
            { kind: "move", value: { from: from.id, to: to.id } },
            `Moved ${nameOf([memory])} from ${from.name} to ${to.name}`,
          ),
      }));
    },
  });
  const [only] = entities;
  if (only && entities.length === 1) return away(only);
  const pages = entities.map((from) => ({
    name: from.name,
    note: describeEntity(from),
    choose: () => ask(away(from)),
  }));
  return { label: "The page to take it from", offers: (typed) => named(pages, typed) };
}

function distinct<Item extends { id: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** The engine also finds "Daniel's brother" by "Daniel", who must not come before Daniel himself. */
function nearestFirst(entities: EntitySummary[], typed: string): EntitySummary[] {
  const sought = typed.toLocaleLowerCase();
  const likeness = ({ name }: EntitySummary) =>
    Number(name.toLocaleLowerCase() === sought) +
    Number(name.toLocaleLowerCase().startsWith(sought));
  return [...entities].sort((a, b) => likeness(b) - likeness(a));
}

/** Enter takes the ticked offer, but once something is typed it is to take the best match. */
function unticked(offers: Offer[], typed: string): Offer[] {
  return typed === "" ? offers : offers.map((offer) => ({ ...offer, chosen: false }));
}

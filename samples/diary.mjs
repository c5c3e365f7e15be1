// Prints `diary.txt` as one of Rosemary's own exports, which `rosemary import` restores whole.
import { readFileSync } from "node:fs";

const SCOPE = { user_id: "me", agent_id: null, run_id: null, app_id: null };
const MINUTE = 60_000;

const conversations = [];
const messages = [];
const uses = [];
const memories = new Map();
/** The last message's quotes that no memory has taken yet. */
let quotes = [];
let conversationId;
let clock;
let serial = 0;

const LINES = {
  "="(rest) {
    clock = Date.parse(`${rest.replace(" ", "T")}Z`);
    conversationId = null;
  },
  ">"(rest) {
    say("user", rest.replace(/[{}]/g, ""));
    quotes = [...rest.matchAll(/{(.+?)}/g)].map((match) => match[1]);
  },
  "<": (rest) => say("assistant", rest),
  "|": (rest) => (messages.at(-1).content += `\n${rest}`),
  "+": add,
  uses: each((memory) => uses.push({ message_id: messages.at(-1).id, memory_id: memory.id })),
  again: each((memory) => change(memory, "sourced", "extractor", () => cite(memory))),
  confirmed: each((memory) => decide(memory, "confirmed", () => trust(memory, "confirmed"))),
  pinned: each((memory) => decide(memory, "pinned", () => (memory.pinned = true))),
  deleted: each((memory) =>
    decide(memory, "deleted", () => {
      memory.state = "deleted";
      memory.standing.deleted_at = now();
    }),
  ),
  corrected(rest) {
    const [key, text] = split(rest);
    const memory = known(key);
    decide(memory, "corrected", () => {
      Object.assign(memory, wording(text));
      trust(memory, "confirmed");
    });
  },
};

const OPTIONS = {
  from: (memory, date) => (memory.valid_from = date),
  to: (memory, date) => (memory.valid_to = date),
  expires: (memory, date) => (memory.expiration_date = date),
  held(memory, reason) {
    trust(memory, "held");
    memory.held_reason = reason;
  },
  replaces(memory, key) {
    const old = known(key);
    change(old, "superseded", "extractor", () => {
      Object.assign(old, { state: "superseded", superseded_by: memory.id });
      old.valid_to = memory.valid_from;
      old.standing.superseded_at = now();
    });
  },
  conflicts(memory, key) {
    memory.conflicts_with.push(known(key).id);
    known(key).conflicts_with.push(memory.id);
  },
};

function say(role, content) {
  if (quotes.length > 0) throw new Error(`No memory takes the quote "${quotes[0]}".`);
  clock += MINUTE;
  if (!conversationId) conversations.push({ id: (conversationId = newId()), ...SCOPE });
  messages.push({
    id: newId(),
    conversation_id: conversationId,
    external_id: null,
    role,
    name: null,
    content,
    created_at: now(),
    said_on: today(),
  });
}

function add(line) {
  const [statement, ...options] = line.split(" | ");
  const [key, rest] = split(statement);
  const [labels, text] = split(rest);
  const [category, attribute = null] = labels.split("/");
  const isQuoted = quotes.length > 0;
  const memory = {
    id: newId(),
    ...wording(text),
    ...SCOPE,
    held_reason: null,
    attributed_to: "user",
    pinned: false,
    valid_from: today(),
    valid_to: null,
    expiration_date: null,
    created_at: now(),
    metadata: {},
    categories: [category],
    sources: [],
    superseded_by: null,
    conflicts_with: [],
    standing: { superseded_at: null, deleted_at: null, attribute, said_at: now() },
    links: [],
    history: [],
  };
  if (memories.has(key)) throw new Error(`Two memories have the key "${key}".`);
  memories.set(key, memory);
  change(memory, "added", isQuoted ? "extractor" : "user", () => {
    trust(memory, isQuoted ? "unreviewed" : "confirmed");
    if (isQuoted) cite(memory);
    for (const [name, value] of options.map(split)) OPTIONS[name](memory, value);
  });
}

function cite(memory) {
  memory.sources.push({ message_id: messages.at(-1).id, quote: quotes.shift(), extractor: 1 });
  memory.standing.said_at = now();
}

function decide(memory, action, apply) {
  clock += MINUTE;
  change(memory, action, "user", apply);
}

function change(memory, action, actor, apply) {
  const before = memory.history.at(-1)?.after ?? null;
  apply();
  const { memory: text, state, valid_from, valid_to } = memory;
  const after = { memory: text, state, valid_from, valid_to };
  memory.history.push({ action, before, after, actor, at: now() });
  memory.updated_at = now();
}

function trust(memory, level) {
  memory.state = memory.standing.trust = level;
}

function wording(text) {
  const entities = [...text.matchAll(/\[(.+?)]/g)].map((match) => match[1]);
  return { memory: text.replace(/[[\]]/g, ""), entities };
}

function each(act) {
  return (keys) => keys.split(" ").map(known).forEach(act);
}

function known(key) {
  if (!memories.has(key)) throw new Error(`No earlier memory has the key "${key}".`);
  return memories.get(key);
}

/** The first word, and the rest. */
function split(line) {
  const [first] = line.split(" ", 1);
  return [first, line.slice(first.length + 1)];
}

/** A version 7 UUID of the diary's own time, and the same on every run. */
function newId() {
  const hex = (number) => number.toString(16).padStart(12, "0");
  return `${hex(clock).slice(0, 8)}-${hex(clock).slice(8)}-7000-8000-${hex((serial += 1))}`;
}

const now = () => new Date(clock).toISOString();
const today = () => now().slice(0, 10);

for (const line of readFileSync(new URL("diary.txt", import.meta.url), "utf8").split("\n")) {
  if (line === "" || line.startsWith("#")) continue;
  const [kind, rest] = split(line);
  if (!(kind in LINES)) throw new Error(`No line begins with "${kind}": ${line}`);
  LINES[kind](rest);
}

const header = { format: "rosemary-export", version: 1, exported_at: now(), keys: [] };
const records = { conversations, messages, memories: [...memories.values()], uses };
const none = { jobs: [], rules: [], lifetimes: [], tombstones: [], imports: [], receipts: [] };
console.log(JSON.stringify({ ...header, ...records, ...none }));

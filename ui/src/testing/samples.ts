// Engine values for tests, and promises that a test settles in the order that it chooses.
import type { ErrorCode, ImportReport, Listed, Memory, Message, Role, Turn } from "../bindings";

const AT = "2024-03-01T10:00:00Z";

export function memory(text: string, fields: Partial<Memory> = {}): Memory {
  return {
    id: text,
    memory: text,
    state: "unreviewed",
    held_reason: null,
    attributed_to: "user",
    pinned: false,
    valid_from: null,
    valid_to: null,
    expiration_date: null,
    created_at: AT,
    updated_at: AT,
    metadata: {},
    categories: [],
    claim: null,
    entities: [],
    sources: [],
    superseded_by: null,
    conflicts_with: [],
    user_id: "me",
    agent_id: null,
    run_id: null,
    app_id: null,
    ...fields,
  };
}

export function listed(text: string, fields: Partial<Memory> = {}): Listed {
  return {
    memory: memory(text, fields),
    mentioned_at: AT,
    origin: "chat",
    expired: false,
    lapsed: false,
  };
}

export function message(role: Role, content: string): Message {
  return {
    id: content,
    conversation_id: "c1",
    external_id: null,
    role,
    name: null,
    content,
    created_at: AT,
    said_on: "2024-03-01",
  };
}

export function turn(role: Role, content: string): Turn {
  return {
    message: message(role, content),
    used: [],
    excerpted: [],
    offered: [],
    learned: [],
    newly_learned: [],
    replaced: [],
    retold: [],
    stopped: false,
    queued: false,
    notice: null,
    error: null,
  };
}

export function report(fields: Partial<ImportReport> = {}): ImportReport {
  return {
    id: null,
    formats: ["ChatGPT"],
    conversations: 1,
    messages: 2,
    memories: 0,
    known: 0,
    out_of_range: 0,
    edited: 0,
    speakers: [],
    first_day: null,
    last_day: null,
    embedding_seconds: 0,
    extraction_seconds: 0,
    skipped: [],
    notes: [],
    ...fields,
  };
}

export const refusal = (code: ErrorCode) => ({ code, message: `Refused: ${code}.` });

export function deferred<T>() {
  let resolve!: (value: T) => void;
  let reject!: (thrown: unknown) => void;
  const promise = new Promise<T>((fulfil, fail) => {
    resolve = fulfil;
    reject = fail;
  });
  return { promise, resolve, reject };
}

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((resolve) => setTimeout(resolve));

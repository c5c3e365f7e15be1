// Calls the engine, and turns every memory in its answers to the user: "You live…" for "User lives…".
// So the page never holds the stored wording. The engine turns a correction back.
import * as tauri from "@tauri-apps/api/core";

/** A text, and the way to put another in its place. */
type Wording = [text: string, replace: (spoken: string) => void];

/** Ends once every message that a channel has brought so far has been handed on. */
let delivered: Promise<void> = Promise.resolve();

export async function invoke<T>(command: string, sent?: tauri.InvokeArgs): Promise<T> {
  try {
    return await address(await tauri.invoke<T>(command, sent));
  } finally {
    await delivered;
  }
}

/** Its messages keep their order, though some have to wait for their wording. */
export class Channel<T> extends tauri.Channel<T> {
  constructor(onmessage: (message: T) => void) {
    super((message) => {
      delivered = delivered
        .then(() => address(message))
        .then((addressed) => {
          // Not awaited: work that it starts may call the engine, and so wait for this.
          onmessage(addressed);
        })
        .catch(reportError);
    });
  }
}

async function address<T>(answer: T): Promise<T> {
  const found = wordings(answer);
  if (found.length === 0) return answer;
  const spoken = await tauri.invoke<string[]>("addressed", { texts: found.map(([text]) => text) });
  found.forEach(([text, replace], at) => replace(spoken[at] ?? text));
  return answer;
}

/** A memory's text is called `memory` wherever it comes, and its earlier texts `revisions`. */
function wordings(value: unknown, isText = false): Wording[] {
  if (typeof value !== "object" || value === null) return [];
  const fields = value as Record<string, unknown>;
  return Object.entries(fields).flatMap(([key, field]): Wording[] => {
    if (typeof field !== "string")
      return key === "metadata" ? [] : wordings(field, key === "revisions");
    return isText || key === "memory" ? [[field, (spoken) => (fields[key] = spoken)]] : [];
  });
}

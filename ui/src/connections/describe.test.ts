import { expect, test } from "vitest";
import type { Client } from "../bindings";
import { describeClient, describeVisit } from "./describe";

const client: Client = {
  name: "editor",
  user_id: "me",
  read_only: false,
  shared: [],
  created_at: "2025-03-01T12:00:00Z",
  revoked_at: null,
  last_visit_at: null,
};

test("a client's line never understates what it may do", () => {
  expect(describeClient(client)).toBe("Reads and writes the profile “me” · Not used yet");
  const wide = describeClient({ ...client, user_id: null, read_only: true, shared: ["health"] });
  expect(wide).toContain("Reads every profile · Also sees health");
});

test("a search that found nothing says so", () => {
  expect(describeVisit({ deed: "searched", count: 0 })).toBe("Searched, and read nothing");
  expect(describeVisit({ deed: "deleted", count: 2 })).toBe("Deleted 2 memories");
});

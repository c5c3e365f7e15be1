// Says in a line what a client may do, and what one of its requests did.
import type { Client, Visit } from "../bindings";
import { formatMoment } from "../calendar/format";
import { CATEGORY_NAMES } from "../memory/categories";
import { formatCount, formatList } from "../text/amounts";

export function describeClient(client: Client): string {
  if (client.revoked_at !== null) return `Revoked ${formatMoment(client.revoked_at)}`;
  const whose = client.user_id === null ? "every profile" : `the profile “${client.user_id}”`;
  const shared = formatList(
    client.shared.map((category) => CATEGORY_NAMES[category].toLowerCase()),
  );
  return [
    `${client.read_only ? "Reads" : "Reads and writes"} ${whose}`,
    shared && `Also sees ${shared}`,
    client.last_visit_at === null ? "Not used yet" : `Used ${formatMoment(client.last_visit_at)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function describeVisit({ deed, count }: Pick<Visit, "deed" | "count">): string {
  const memories = count === 0 ? "nothing" : formatCount(count, "memory");
  switch (deed) {
    case "searched":
      return `Searched, and read ${memories}`;
    case "listed":
    case "read":
      return `Read ${memories}`;
    case "counted":
      return "Asked how many memories there are";
    case "added":
      return `Wrote ${memories}`;
    case "told":
      return count === 0 ? "Sent messages to learn from" : `Sent messages, which gave ${memories}`;
    case "updated":
      return `Updated ${memories}`;
    case "deleted":
      return `Deleted ${memories}`;
  }
}

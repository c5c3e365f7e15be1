// Writes counts, sizes and waits for people.
const PLURALS = {
  attempt: "attempts",
  backup: "backups",
  conversation: "conversations",
  correction: "corrections",
  day: "days",
  draft: "drafts",
  fact: "facts",
  file: "files",
  folder: "folders",
  hour: "hours",
  item: "items",
  memory: "memories",
  message: "messages",
  minute: "minutes",
  name: "names",
  plan: "plans",
  text: "texts",
  year: "years",
} as const;

type Noun = keyof typeof PLURALS;

export function formatCount(count: number, noun: Noun): string {
  return `${count.toLocaleString()} ${count === 1 ? noun : PLURALS[noun]}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 999_500) return `${Math.round(bytes / 1e3)} kB`;
  const megabytes = Math.round(bytes / 1e6);
  return megabytes < 1000 ? `${megabytes} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** An estimate, no more precise than an estimate can be. */
export function formatWait(seconds: number): string {
  if (seconds < 60) return "under a minute";
  const minutes = Math.round(seconds / 60);
  if (minutes < 90) return `about ${formatCount(minutes, "minute")}`;
  const hours = Math.round(minutes / 60);
  return `about ${hours < 48 ? formatCount(hours, "hour") : formatCount(Math.round(hours / 24), "day")}`;
}

/** "2 messages and 1 memory", leaving out what there is none of. Empty if there is nothing. */
export function formatCounts(counts: Partial<Record<Noun, number>>): string {
  const entries = Object.entries(counts) as [Noun, number][];
  return formatList(entries.filter(([, n]) => n > 0).map(([noun, n]) => formatCount(n, noun)));
}

export function formatList(parts: string[]): string {
  return new Intl.ListFormat("en-GB").format(parts);
}

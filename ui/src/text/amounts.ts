// Writes counts and sizes for people.
const PLURALS = {
  attempt: "attempts",
  conversation: "conversations",
  item: "items",
  memory: "memories",
  message: "messages",
  record: "records",
} as const;

export function formatCount(count: number, noun: keyof typeof PLURALS): string {
  return `${count.toLocaleString()} ${count === 1 ? noun : PLURALS[noun]}`;
}

export function formatBytes(bytes: number): string {
  const megabytes = Math.round(bytes / 1e6);
  return megabytes < 1000 ? `${megabytes} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

// Names a conversation, even one whose title was erased.
export function titleOf({ title }: { title: string }): string {
  return title.trim() || "Untitled conversation";
}

// The keys of the Review screen, for the sheet of shortcuts.
export const REVIEW_SHORTCUTS = [
  { label: "Confirm", shortcut: "C" },
  { label: "Correct", shortcut: "E" },
  { label: "Delete", shortcut: "D" },
  { label: "Keep the earlier one", shortcut: "1" },
  { label: "Keep the later one", shortcut: "2" },
  { label: "Both are true", shortcut: "B" },
  { label: "Skip", shortcut: "→" },
  { label: "Details", shortcut: "O" },
  { label: "Undo", shortcut: "U" },
];

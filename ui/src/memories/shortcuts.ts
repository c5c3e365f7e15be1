// The keys of the Memories screen and of an open memory, for the sheet of shortcuts.
export const MEMORY_SHORTCUTS = [
  { label: "Search", shortcut: "/" },
  { label: "Add a memory", shortcut: "N" },
  { label: "Next memory", shortcut: "J" },
  { label: "Previous memory", shortcut: "K" },
  { label: "Open", shortcut: "Enter" },
  { label: "Select", shortcut: "X" },
  { label: "Select all", shortcut: "Mod+A" },
  { label: "Confirm", shortcut: "C" },
  { label: "Correct", shortcut: "E" },
  { label: "Pin or unpin", shortcut: "P" },
  { label: "Delete", shortcut: "D" },
  { label: "Restore", shortcut: "R" },
];

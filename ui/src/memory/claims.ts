// What people call each kind of claim, and whom one is about.
import type { ClaimKind, Whom } from "../bindings";

export const CLAIM_KINDS: Record<ClaimKind, { name: string; note: string; from: string }> = {
  state: { name: "Fact", note: "True until it ends", from: "True from" },
  event: { name: "Event", note: "Happened once", from: "Happened" },
  plan: { name: "Plan", note: "Still to happen", from: "Planned for" },
  instruction: { name: "Instruction", note: "For every chat", from: "True from" },
};

export const WHOM_NAMES: Record<Whom, string> = { user: "You", other: "Someone else" };

// Words that only the window holds, and the question that comes before they are discarded.
import { drafts as corrections } from "../memory/drafts";
import { onForget } from "../state/page.svelte";
import { formatCount, formatList } from "../text/amounts";
import { chat } from "./chat.svelte";
import type { Thread } from "./thread.svelte";

interface Question {
  title: string;
  action: string;
  /** What would go, as `unsavedWords` gives it. */
  loss: string;
  proceed: () => Promise<unknown>;
}

/** "your private chat and 2 drafts", or nothing. Only the drafts that `isLost` accepts are counted. */
export function unsavedWords(isLost: (thread: Thread) => boolean = () => true): string {
  const { hasBegun, thread: ofPrivate } = chat.private;
  const drafts = chat.threads.filter(
    (thread) => thread.hasUnsent && isLost(thread) && !(hasBegun && thread === ofPrivate),
  );
  const parts = [
    hasBegun && "your private chat",
    drafts.length > 0 && `${formatCount(drafts.length, "draft")} that you have not sent`,
    corrections.size > 0 &&
      `${formatCount(corrections.size, "correction")} that you have not saved`,
  ];
  return formatList(parts.filter((part) => part !== false));
}

class Discarding {
  question = $state.raw<Question | null>(null);

  /** Goes ahead at once if nothing would be lost. */
  async ask(question: Question): Promise<void> {
    if (question.loss === "") await question.proceed();
    else this.question = question;
  }
}

export const discarding = new Discarding();
onForget(() => (discarding.question = null));

// One line on what has just happened, with the way to take it back.
import { changes } from "./changes.svelte";
import { onErasure } from "./erasures";
import { toFailure } from "./failure";
import { steps, type Step } from "./steps.svelte";

interface Note {
  text: string;
  failed: boolean;
  /** The change that it tells of. That stays on the stack when the note has gone. */
  step?: Step;
  /** A next step that the user may want. */
  offer?: { label: string; take: () => Promise<unknown> };
}

export class Toast {
  note = $state.raw<Note | null>(null);

  /** Replaces the note before it. With `takeBack`, what it tells of goes on the stack. */
  show(text: string, takeBack?: Step["takeBack"], offer?: Note["offer"]): void {
    this.tell(text, takeBack && steps.push({ done: text, takeBack }), offer);
  }

  /** As `show`, for a step that is on the stack already. */
  tell(text: string, step?: Step, offer?: Note["offer"]): void {
    this.note = { text, failed: false, step, offer };
  }

  /** For work that has no place of its own on the screen to show a failure in. Never rejects. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      this.note = { text: toFailure(thrown).message, failed: true };
    }
  }

  /** Takes back this step, or else the last, and says what came of it. Never rejects. */
  undo(wanted?: Step): Promise<void> {
    if (wanted) this.dismiss();
    return steps.inTurn(async () => {
      const step = wanted ?? steps.next;
      if (!step) this.show("There is nothing to undo");
      else if (steps.has(step)) await this.#takeBack(step);
    });
  }

  async takeOffer(): Promise<void> {
    const offer = this.note?.offer;
    if (!offer) return;
    this.dismiss();
    await this.attempt(offer.take);
  }

  dismiss(): void {
    this.note = null;
  }

  async #takeBack(step: Step): Promise<void> {
    const { era } = steps;
    let note: Note = { text: `Undone: ${step.done}`, failed: false };
    try {
      await step.takeBack();
      steps.remove(step);
    } catch (thrown) {
      const { code, message } = toFailure(thrown);
      // One that can never be undone would bar the way to those before it.
      if (code === "invalid_input" || code === "not_found") steps.remove(step);
      note = { text: `Not undone: ${step.done}\n${message}`, failed: true };
    }
    if (era === steps.era) this.note = note;
    changes.announce();
  }
}

export const toast = new Toast();
onErasure(() => toast.dismiss());

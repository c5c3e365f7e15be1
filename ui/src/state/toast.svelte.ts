// One line on what has just happened, with the way to take it back.
import { changes } from "./changes.svelte";
import { toFailure } from "./failure";
import { onForget } from "./page.svelte";

interface Note {
  text: string;
  failed: boolean;
  undo?: () => Promise<unknown>;
  /** A next step that the user may want. */
  offer?: { label: string; take: () => Promise<unknown> };
}

export class Toast {
  note = $state.raw<Note | null>(null);

  /** Replaces the note before it. After an undo, the screens read the vault again. */
  show(text: string, undo?: Note["undo"], offer?: Note["offer"]): void {
    this.note = { text, failed: false, undo, offer };
  }

  /** For work that has no place of its own on the screen to show a failure in. Never rejects. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      this.note = { text: toFailure(thrown).message, failed: true };
    }
  }

  async undo(): Promise<void> {
    const undo = this.note?.undo;
    if (!undo) return;
    this.dismiss();
    await this.attempt(async () => {
      await undo();
      if (!this.note) this.show("Undone");
    });
    changes.announce();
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
}

export const toast = new Toast();
onForget(() => toast.dismiss());

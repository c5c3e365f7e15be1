// An erasure from preview to receipt, after which the window itself holds none of the words.
import * as api from "../api";
import type { ErasurePreview, ErasureTarget, Receipt } from "../bindings";
import { chat } from "../chat/chat.svelte";
import { page } from "../state/page.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";

class Erasure {
  target = $state.raw<ErasureTarget | null>(null);
  receipt = $state.raw<Receipt | null>(null);
  readonly preview = new Query(() => this.#readPreview());
  readonly erasing = new Task();

  get open(): boolean {
    return this.target !== null || this.receipt !== null;
  }

  begin(target: ErasureTarget): void {
    this.#aim(target);
  }

  close(): void {
    this.#aim(null);
  }

  async confirm(): Promise<void> {
    const target = this.target;
    if (target === null) return;
    await this.erasing.run(async () => {
      // A running reply may have been given these words, and would write them again.
      await chat.settle();
      const receipt = await api.erase(target);
      this.#aim(null);
      page.forget();
      this.receipt = receipt;
    });
  }

  #aim(target: ErasureTarget | null): void {
    this.target = target;
    this.receipt = null;
    this.erasing.error = null;
    void this.preview.reset();
  }

  async #readPreview(): Promise<ErasurePreview | null> {
    return this.target && api.previewErasure(this.target);
  }
}

export const erasure = new Erasure();

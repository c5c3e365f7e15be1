// The part of a conversation that is drawn: an imported one can have thousands of turns.
const PAGE = 40;
const BEFORE_SPOT = 10;

export class Stretch {
  #earlier = $state(0);
  #later = $state(0);

  /** Around the turn at `spot`, or at the end if that is negative. */
  bounds(length: number, spot: number): [number, number] {
    // Whole pages, so that a new turn does not push an old one out from under the reader.
    const first = spot < 0 ? (Math.floor(length / PAGE) - 1) * PAGE : spot - BEFORE_SPOT;
    const end = spot < 0 ? length : spot + (1 + this.#later) * PAGE;
    return [Math.max(0, first - this.#earlier * PAGE), Math.min(length, end)];
  }

  showEarlier(): void {
    this.#earlier += 1;
  }

  showLater(): void {
    this.#later += 1;
  }
}

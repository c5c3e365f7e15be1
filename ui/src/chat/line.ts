// One model writes every reply, so chats take turns.
export class Line<Who> {
  #served: Who | null = null;
  readonly #waiting = new Map<Who, (isServed: boolean) => void>();

  get served(): Who | null {
    return this.#served;
  }

  /** Whether it is served at once. If not, it can `wait`. */
  enter(who: Who): boolean {
    this.#served ??= who;
    return this.#served === who;
  }

  /** False if it was withdrawn before its turn. */
  wait(who: Who): Promise<boolean> {
    return new Promise((resolve) => this.#waiting.set(who, resolve));
  }

  withdraw(who: Who): void {
    this.#waiting.get(who)?.(false);
    this.#waiting.delete(who);
  }

  /** The one that was being served is done. */
  leave(): void {
    const [next] = this.#waiting;
    this.#served = next?.[0] ?? null;
    if (!next) return;
    this.#waiting.delete(next[0]);
    next[1](true);
  }
}

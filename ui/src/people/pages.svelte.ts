// The start of a long list in the vault, which grows as the user asks for more.
import { MOST_ROWS } from "../api";
import { Query } from "../state/query.svelte";

export interface Page<Row> {
  rows: Row[];
  total: number;
}

const STEP = 50;

export class Pages<Row> {
  readonly query = new Query(() => this.#readAll());
  readonly #read: (offset: number, limit: number) => Promise<Page<Row>>;
  readonly #key: (row: Row) => string;
  #wanted = STEP;

  constructor(
    read: (offset: number, limit: number) => Promise<Page<Row>>,
    key: (row: Row) => string,
  ) {
    this.#read = read;
    this.#key = key;
  }

  get rows(): Row[] {
    return this.query.value?.rows ?? [];
  }

  get left(): number {
    return (this.query.value?.total ?? 0) - this.rows.length;
  }

  more(): Promise<void> {
    this.#wanted = this.rows.length + STEP;
    return this.query.refresh();
  }

  /** For when the question has changed. */
  restart(): Promise<void> {
    this.#wanted = STEP;
    return this.query.restart();
  }

  /** Every row is read anew each time, as any of them may have been erased. */
  async #readAll(): Promise<Page<Row>> {
    const rows: Row[] = [];
    let total = Infinity;
    for (let offset = 0; offset < Math.min(total, this.#wanted); offset += MOST_ROWS) {
      const page = await this.#read(offset, Math.min(MOST_ROWS, this.#wanted - offset));
      // A write between two reads can push a row onto the next page too.
      const seen = rows.map(this.#key);
      rows.push(...page.rows.filter((row) => !seen.includes(this.#key(row))));
      total = page.total;
    }
    return { rows, total };
  }
}

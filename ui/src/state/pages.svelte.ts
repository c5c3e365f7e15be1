// The start of a long list in the vault, which grows as the user asks for more.
import { MOST_ROWS } from "../api";
import { Query } from "./query.svelte";

/** One that is shorter than was asked for is the last. Not every list is counted. */
interface Page<Row> {
  rows: Row[];
  total?: number;
}

type Read<Row> = (offset: number, limit: number) => Promise<Page<Row>>;

const STEP = 60;

export class Pages<Row> {
  readonly query = new Query(() => this.#readAll());
  readonly #read: Read<Row>;
  readonly #key: (row: Row) => string;
  #wanted = STEP;

  constructor(read: Read<Row>, key: (row: Row) => string) {
    this.#read = read;
    this.#key = key;
  }

  get rows(): Row[] {
    return this.query.value?.rows ?? [];
  }

  get hasMore(): boolean {
    return this.query.value?.hasMore ?? false;
  }

  /** Nought if the list is not counted. */
  get left(): number {
    return Math.max(0, (this.query.value?.total ?? 0) - this.rows.length);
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
  async #readAll(): Promise<Page<Row> & { hasMore: boolean }> {
    const wanted = this.#wanted;
    const read: Row[] = [];
    let total: number | undefined;
    // One more than is shown tells whether there are more.
    while (read.length <= wanted) {
      const limit = Math.min(MOST_ROWS, wanted + 1 - read.length);
      const page = await this.#read(read.length, limit);
      read.push(...page.rows);
      total = page.total;
      if (page.rows.length < limit) break;
    }
    // A write between two reads can push a row onto the next page too.
    const keys = read.map(this.#key);
    const rows = read.slice(0, wanted).filter((row, at) => keys.indexOf(this.#key(row)) === at);
    return { rows, total, hasMore: read.length > wanted };
  }
}

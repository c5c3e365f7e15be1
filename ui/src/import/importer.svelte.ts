// An import from the choice of files to its report. It carries on while the user looks at other screens.
import * as api from "../api";
import type { ImportReport, Progress } from "../bindings";
import { changes } from "../state/changes.svelte";
import { toFailure } from "../state/failure";
import { onForget } from "../state/page.svelte";
import { Query } from "../state/query.svelte";
import { Task } from "../state/task.svelte";

interface DateRange {
  since: string | null;
  until: string | null;
}

const ALL_DATES: DateRange = { since: null, until: null };

export class Importer {
  /** The names of what was chosen. Its paths stay with the engine. */
  names = $state.raw<string[] | null>(null);
  range = $state.raw(ALL_DATES);
  /** As it stands in the fields, which is ahead of `range` while the user types. */
  typed = $state({ since: "", until: "" });
  /** The speaker, document or account in the files that is the user. */
  me = $state<string | null>(null);
  /** What the chosen files hold within the range, read without storing anything. */
  readonly survey = new Query(() => this.#readSurvey());
  readonly choosing = new Task();
  readonly importing = new Task();
  readonly stopping = new Task();
  progress = $state.raw<Progress | null>(null);
  report = $state.raw<ImportReport | null>(null);
  stopped = $state(false);
  #imported = Promise.resolve();
  #surveyed = Promise.resolve();
  #surveyStopped: Promise<unknown> = Promise.resolve();

  get canImport(): boolean {
    if (this.names === null || this.importing.running) return false;
    const found = this.survey.value;
    // New dates have to be counted first, which `start` waits for.
    const isUncounted = this.#typedRange() !== null || (this.survey.loading && this.#isNarrowed);
    return isUncounted || (!!found && holdsNew(found));
  }

  async choose(pick: () => Promise<string[] | null>): Promise<void> {
    if (this.importing.running) return;
    await this.choosing.run(async () => {
      const names = await pick();
      if (names !== null) this.#select(names);
    });
  }

  /** To the dates that have been typed. */
  narrow(): void {
    const range = this.#typedRange();
    if (range === null) return;
    this.range = range;
    this.#resurvey();
  }

  goBy(name: string | null): void {
    this.me = name;
    this.#resurvey();
  }

  async start(): Promise<void> {
    if (!this.canImport) return this.#imported;
    this.narrow();
    const surveyed = this.#surveyed;
    if (this.survey.loading) await surveyed;
    const found = this.survey.value;
    // Meanwhile the user may have cancelled, or changed their mind about the dates.
    const isCurrent = surveyed === this.#surveyed && this.#typedRange() === null;
    if (isCurrent && found && holdsNew(found) && !this.importing.running)
      this.#imported = this.importing.run(() => this.#import());
    return this.#imported;
  }

  stop(): Promise<void> {
    return this.stopping.run(api.stopImport);
  }

  /** Stops the import, if one is running, and waits until it has ended. */
  async settle(): Promise<void> {
    if (this.importing.running) await api.stopImport();
    await this.#imported;
  }

  /** A skip's reason or a file's name can hold words that have since been erased. */
  forget(): void {
    this.choosing.error = null;
    this.#select(null);
  }

  get #isNarrowed(): boolean {
    return this.range !== ALL_DATES;
  }

  /** `null` if it is the one that has been surveyed. */
  #typedRange(): DateRange | null {
    const [since, until] = [this.typed.since.trim() || null, this.typed.until.trim() || null];
    return since === this.range.since && until === this.range.until ? null : { since, until };
  }

  #select(names: string[] | null): void {
    this.names = names;
    this.range = ALL_DATES;
    this.typed = { since: "", until: "" };
    this.me = null;
    this.report = null;
    this.stopped = false;
    this.importing.error = null;
    this.#resurvey();
  }

  /** A large file takes a while to read, so a survey that no longer matters is cut short. */
  #resurvey(): void {
    if (this.survey.loading && !this.importing.running) this.#surveyStopped = this.stop();
    this.#surveyed = this.survey.reset();
  }

  async #readSurvey(): Promise<ImportReport | null> {
    await this.#surveyStopped;
    return this.names && this.#read(true);
  }

  async #import(): Promise<void> {
    this.stopped = false;
    try {
      const report = await this.#read(false);
      this.#select(null);
      this.report = report;
    } catch (thrown) {
      // Part of it may be in, so what is still new has to be counted again.
      this.#resurvey();
      if (toFailure(thrown).code !== "cancelled") throw thrown;
      this.stopped = true;
    } finally {
      changes.announce();
    }
  }

  #read(dryRun: boolean): Promise<ImportReport> {
    this.progress = null;
    const { since, until } = this.range;
    return api.importChosen(
      since,
      until,
      this.me,
      dryRun,
      (progress) => (this.progress = progress),
    );
  }
}

export function holdsNew({ conversations, messages, memories, edited }: ImportReport): boolean {
  return conversations + messages + memories + edited > 0;
}

export const importer = new Importer();
onForget(() => importer.forget());

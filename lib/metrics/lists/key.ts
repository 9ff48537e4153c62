import { quoted } from '../../runtime/error.js';
import { hasLabels } from './layouts.js';
import { labelOfGroup, type Groups } from './score-groups.js';
import { lineError, type TextSource } from './text-lines.js';
import { TrialList, type ListKind } from './trial-list.js';
import { GROUP, LINE, SCORE_LINE, TrialTable } from './trial-table.js';

const KEY: ListKind = {
  wanted: (layout) => hasLabels(layout) && layout.test !== undefined && layout.score === undefined,
  expected: 'a key, such as "<enrol> <test> target|nontarget" or "1|0 <enrol> <test>"',
};

/** The group of an ASVspoof 2021 trial outside the eval subset, which published figures leave out. */
export const LEFT_OUT = -1;

/** A list's trials by name. `withSpeaker` says whether an ASVspoof key's speaker is part of the name. */
export class TrialNames {
  readonly #modelColumn: number | undefined;

  constructor(
    readonly list: TrialList,
    withSpeaker = true,
  ) {
    this.#modelColumn = list.layout.model ?? (withSpeaker ? list.layout.speaker : undefined);
  }

  get hasModel(): boolean {
    return this.#modelColumn !== undefined;
  }

  get model(): string {
    return this.list.id(this.#modelColumn);
  }

  get test(): string {
    return this.list.id(this.list.layout.test);
  }

  get shown(): string {
    return quoted(`${this.model} ${this.test}`.trim());
  }

  /** Adds the current trial, which must be new, and returns its entry. */
  addTo(table: TrialTable, line: number, kind?: number): number {
    const entry = table.add(this.model, this.test, kind);
    if (table.get(entry, LINE) !== 0) throw this.repeats(table.get(entry, LINE));
    table.set(entry, LINE, line);
    return entry;
  }

  repeats(line: number): Error {
    return this.list.error(`trial ${this.shown} is a duplicate of line ${line}`);
  }
}

/** Labels the trials of one score file, and sees that each is scored exactly once. */
export class Key {
  readonly #table = new TrialTable();

  private constructor(
    private readonly source: TextSource,
    private readonly scored: TrialNames,
  ) {}

  static async read(source: TextSource, scored: TrialNames, groups: Groups): Promise<Key> {
    const key = new Key(source, scored);
    await key.#forEachTrial((names, line) => {
      const { list } = names;
      key.#table.set(names.addTo(key.#table, line), GROUP, list.isEvaluated() ? groups.of(list) : LEFT_OUT);
    });
    return key;
  }

  get size(): number {
    return this.#table.size;
  }

  /** Among the key's trials, from 0; or -1. */
  placeOf(model: string, test: string): number {
    return this.#table.find(model, test);
  }

  groupAt(place: number): number {
    return this.#table.get(place, GROUP);
  }

  /** Marks the score file's current trial as scored, and gives its place. */
  claim(line: number): number {
    const { scored } = this;
    const table = this.#table;
    const entry = this.placeOf(scored.model, scored.test);
    if (entry < 0) throw scored.list.error(`trial ${scored.shown} is not in the key ${this.source.name}`);
    if (table.get(entry, SCORE_LINE) !== 0) throw scored.repeats(table.get(entry, SCORE_LINE));
    table.set(entry, SCORE_LINE, line);
    const group = this.groupAt(entry);
    if (group !== LEFT_OUT && hasLabels(scored.list.layout) && scored.list.label() !== labelOfGroup(group)) {
      const keyed = `${labelOfGroup(group)} in ${this.source.name}, line ${table.get(entry, LINE)}`;
      throw scored.list.error(`trial ${scored.shown} is ${scored.list.label()} here but ${keyed}`);
    }
    return entry;
  }

  async checkAllScored(): Promise<void> {
    const table = this.#table;
    let firstLine = 0;
    let missing = 0;
    for (let entry = 0; entry < table.size; entry++) {
      if (table.get(entry, SCORE_LINE) !== 0 || table.get(entry, GROUP) === LEFT_OUT) continue;
      if (missing++ === 0) firstLine = table.get(entry, LINE);
    }
    if (missing === 0) return;
    const cause = `has no score in ${this.scored.list.name}${missing > 1 ? `, nor have ${missing - 1} more` : ''}`;
    // The table keeps no names.
    if (await this.source.canReread()) {
      await this.#forEachTrial((names, line) => {
        if (line === firstLine) throw names.list.error(`trial ${names.shown} ${cause}`);
      });
    }
    throw lineError(this.source.name, firstLine, `this trial ${cause}`);
  }

  async #forEachTrial(visit: (names: TrialNames, line: number) => void): Promise<void> {
    const list = await TrialList.open(this.source, KEY);
    try {
      const names = new TrialNames(list, this.scored.hasModel);
      await list.forEachTrial((line) => visit(names, line));
    } finally {
      await list.close();
    }
  }
}

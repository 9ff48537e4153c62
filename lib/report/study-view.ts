import { groupBy, unique } from '../runtime/collections.js';
import type { GenderGroup, ResultDetail, ResultRow, StudyResults } from '../study/results/schema.js';
import { BASELINE, systemName, type Condition } from './names.js';

const GROUP_ORDER: GenderGroup[] = ['m', 'f', 'all'];

/** One system under one condition. */
export interface Case extends Condition {
  system: string;
}

const keyOf = ({ system, attack, trainSize }: Case, gender: GenderGroup, defended: boolean): string =>
  JSON.stringify([system, attack, trainSize, gender, defended]);

function indexed<Entry extends ResultRow | ResultDetail>(entries: Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [keyOf(entry, entry.gender, entry.defended), entry]));
}

/** A study's results, in the order in which a report shows them. */
export class StudyView {
  readonly systems: string[];
  readonly groups: GenderGroup[];
  /** The widest group: all speakers, or the only gender. */
  readonly overall: GenderGroup;
  /** The baseline, then each attack by rising training size. */
  readonly conditions: Condition[];
  readonly #rows: Map<string, ResultRow>;
  readonly #details: Map<string, ResultDetail>;

  constructor(readonly results: StudyResults) {
    const { rows, details } = results;
    this.systems = unique(rows.map((row) => row.system));
    this.groups = GROUP_ORDER.filter((gender) => rows.some((row) => row.gender === gender));
    this.overall = this.groups.at(-1) ?? 'all';
    this.conditions = [...groupBy([BASELINE, ...rows], (row) => row.attack)].flatMap(([attack, ofAttack]) =>
      unique(ofAttack.map((row) => row.trainSize))
        .sort((a, b) => (a ?? 0) - (b ?? 0))
        .map((trainSize) => ({ attack, trainSize })),
    );
    this.#rows = indexed(rows);
    this.#details = indexed(details);
  }

  row(of: Case, gender = this.overall, defended = false): ResultRow | undefined {
    return this.#rows.get(keyOf(of, gender, defended));
  }

  /** The same trials as `row`, with the defences on. */
  defended(row: ResultRow): ResultRow | undefined {
    return this.row(row, row.gender, true);
  }

  baseline(system: string, gender = this.overall): ResultRow | undefined {
    return this.row({ system, ...BASELINE }, gender);
  }

  /** A system's rows without defences, in the order of `conditions`. */
  rowsOf(system: string, gender = this.overall): ResultRow[] {
    return this.conditions.flatMap((condition) => this.row({ system, ...condition }, gender) ?? []);
  }

  /** `rowsOf` every system, under the system's name. */
  bySystem(gender = this.overall): [string, ResultRow[]][] {
    return this.systems.map((system) => [systemName(system), this.rowsOf(system, gender)]);
  }

  /** Every system's baseline for each gender, under the system's name. */
  baselinesBySystem(): [string, ResultRow[]][] {
    return this.systems.map((system) => [
      systemName(system),
      this.groups.flatMap((gender) => this.baseline(system, gender) ?? []),
    ]);
  }

  detail(row: ResultRow): ResultDetail | undefined {
    return this.#details.get(keyOf(row, row.gender, row.defended));
  }
}

/** The row with the highest FAR. */
export function mostAccepted(rows: readonly ResultRow[]): ResultRow | undefined {
  return rows.toSorted((a, b) => b.far - a.far).at(0);
}

import { quoted, VoxproofError } from '../../runtime/error.js';
import { parseLabel, parseScore, splitFields, type Label, type Separator } from './fields.js';
import { isSubset, type Layout } from './layouts.js';
import { recognise, type Wanted } from './recognise.js';
import { firstLines, lineBatches, lineError, type Line, type TextSource } from './text-lines.js';

export interface ListKind {
  wanted: Wanted;
  /** For the message when no format fits. */
  expected: string;
}

const LINES_TO_RECOGNISE = 1000;
const NO_ATTACK = /^(-|none|bona.?fide|)$/i;

/** A score file or a key, read once from top to bottom. The accessors tell of the trial last given to `select`. */
export class TrialList {
  #fields: string[] = [];
  #line = 0;
  #decimalMark?: { mark: string; line: number };

  private constructor(
    readonly name: string,
    readonly layout: Layout,
    private readonly separator: Separator,
    private readonly head: Line[],
    private readonly rest: AsyncGenerator<Line[], void>,
  ) {}

  /** Call `close` afterwards. */
  static async open(source: TextSource, { wanted, expected }: ListKind): Promise<TrialList> {
    const batches = lineBatches(source);
    const head = await firstLines(batches, LINES_TO_RECOGNISE);
    const found = recognise(head.slice(0, LINES_TO_RECOGNISE), wanted);
    if (found && found.first < head.length) {
      return new TrialList(source.name, found.layout, found.separator, head.slice(found.first), batches);
    }
    await batches.return();
    if (found || head.length === 0) throw new VoxproofError('INVALID_SCORES', `${source.name} has no trials`);
    throw lineError(source.name, head[0].number, `found ${quoted(head[0].text)} but expected ${expected}`);
  }

  async *batches(): AsyncGenerator<Line[], void> {
    yield this.head;
    yield* this.rest;
  }

  async forEachTrial(visit: (line: number) => void): Promise<void> {
    for await (const lines of this.batches()) {
      for (const line of lines) {
        this.select(line);
        visit(line.number);
      }
    }
  }

  async close(): Promise<void> {
    await this.rest.return();
  }

  select({ number, text }: Line): void {
    this.#line = number;
    this.#fields = splitFields(text, this.separator);
    const { length } = this.#fields;
    // Between other separators than spaces, the last fields may be empty.
    if (length > this.layout.width || (length < this.layout.width && this.separator === ' ')) {
      throw this.error(
        `expected ${this.layout.width} fields, like the other lines, but found ${length}: ${quoted(text)}`,
      );
    }
  }

  error(cause: string): VoxproofError {
    return lineError(this.name, this.#line, cause);
  }

  /** Empty if the list has no such column. */
  field(column: number | undefined): string {
    return column !== undefined && column < this.#fields.length ? this.#fields[column] : '';
  }

  /** Like `field`, but a column that the list has must not be empty. */
  id(column: number | undefined): string {
    const id = this.field(column);
    if (id === '' && column !== undefined) throw this.error(`the name in column ${column + 1} is missing`);
    return id;
  }

  /** -Infinity for a failure to acquire. */
  score(column = this.layout.score): number {
    const text = this.field(column);
    const score = parseScore(text);
    if (Number.isNaN(score)) {
      throw this.error(`expected a finite score, or nan for a failure to acquire, but found ${quoted(text)}`);
    }
    const mark = text.includes('.') ? '.' : text.includes(',') ? ',' : undefined;
    if (mark && mark !== (this.#decimalMark ??= { mark, line: this.#line }).mark) {
      const other = `line ${this.#decimalMark.line} has "${this.#decimalMark.mark}"`;
      throw this.error(`${quoted(text)} is ambiguous, as ${other}. Use one decimal mark and no thousands separator`);
    }
    return score;
  }

  label(): Label {
    const { label: column, referenceSubject, probeSubject } = this.layout;
    if (column === undefined) {
      if (this.attack() !== undefined) return 'spoof';
      return this.id(referenceSubject) === this.id(probeSubject) ? 'target' : 'nontarget';
    }
    const label = parseLabel(this.field(column));
    if (label) return label;
    throw this.error(`expected target, nontarget, bonafide, spoof, 1, 0 or -1 but found ${quoted(this.field(column))}`);
  }

  isEvaluated(): boolean {
    if (this.layout.subset === undefined) return true;
    const subset = this.field(this.layout.subset);
    if (!isSubset(subset)) throw this.error(`expected eval, progress or hidden but found ${quoted(subset)}`);
    return subset.toLowerCase() === 'eval';
  }

  attack(): string | undefined {
    const attack = this.field(this.layout.attack);
    return NO_ATTACK.test(attack) ? undefined : attack;
  }
}

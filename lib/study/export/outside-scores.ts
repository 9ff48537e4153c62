import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readTrialScores } from '../../metrics/index.js';
import { memoised } from '../../runtime/collections.js';
import { invalidArgument, problemsError, quoted, VoxproofError } from '../../runtime/error.js';
import { readText } from '../../runtime/files.js';
import { digestOf } from '../digest.js';
import { conditionId, speakerOfId } from '../ids.js';
import { OUTPUT } from '../output-folder.js';
import { evaluate, inTableOrder, type Evaluation } from '../results/evaluate.js';
import { readResults, resultsPath, writeResults } from '../results/results-file.js';
import type { GenderGroup, StudyResults } from '../results/schema.js';
import { Trials } from '../results/trials.js';
import { conditionKeyName, EXPORTED } from './layout.js';

export interface OutsideScores {
  /** The folder of a study that was run with `export`. */
  study: string;
  /** A file of `<model> <test> <score>` lines, one for each line of export/trials. */
  scores: string;
  /** What the tables call the verifier. */
  name: string;
  /** Its own decision threshold, in place of its baseline's EER threshold. */
  threshold?: number;
  /** Allows replacing the rows that were added under this name before. */
  overwrite?: boolean;
}

async function readList(path: string): Promise<string[][]> {
  return (await readText(path))
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
}

/** Scores by trial, each to be taken exactly once. */
class ScoreBook {
  readonly #entries = new Map<string, { score: number; line: number }>();
  readonly #problems: string[] = [];

  private constructor(readonly path: string) {}

  static async read(path: string): Promise<ScoreBook> {
    const book = new ScoreBook(path);
    for await (const batch of readTrialScores(path)) {
      for (const { enrol, test, score, line } of batch) {
        const trial = `${enrol} ${test}`;
        const earlier = book.#entries.get(trial);
        if (earlier)
          book.#problems.push(`${path}, line ${line}: the trial ${trial} was already scored on line ${earlier.line}`);
        else book.#entries.set(trial, { score, line });
      }
    }
    return book;
  }

  take(trial: string, keyPath: string, keyLine: number): number {
    const entry = this.#entries.get(trial);
    if (!entry) this.#problems.push(`${keyPath}, line ${keyLine}: the trial ${trial} has no score in ${this.path}`);
    this.#entries.delete(trial);
    return entry?.score ?? -Infinity;
  }

  close(): void {
    for (const [trial, { line }] of this.#entries)
      this.#problems.push(`${this.path}, line ${line}: the study has no trial ${trial}`);
    if (this.#problems.length > 0) throw problemsError('INVALID_SCORES', this.#problems);
  }
}

/** The study's own systems can never be replaced. */
function checkName({ systems, outsideSystems = [] }: StudyResults['settings'], name: string, overwrite: boolean): void {
  if (outsideSystems.includes(name)) {
    if (overwrite) return;
    throw new VoxproofError(
      'OUTPUT_EXISTS',
      `Scores were already added as ${quoted(name)}. Choose another --name, or pass --overwrite to replace them.`,
    );
  }
  if (!name || systems.includes(name)) throw invalidArgument('a name that no system in this study has', 'name', name);
}

/** Measures another verifier's scores on a study's exported trials, and adds its rows to the study's results. */
export async function addOutsideScores(options: OutsideScores): Promise<StudyResults> {
  const { study, scores, name, threshold, overwrite = false } = options;
  const results = await readResults(study);
  const folder = dirname(resultsPath(study));
  const exported = join(folder, OUTPUT.export);
  if (!existsSync(join(exported, EXPORTED.conditions)))
    throw new VoxproofError('INVALID_RESULTS', `${folder} has no exported trials: run the study with --export`);
  checkName(results.settings, name, overwrite);
  if (results.settings.thresholdsFrom !== null && threshold === undefined) {
    throw new VoxproofError(
      'INVALID_ARGUMENT',
      `This study's thresholds were fixed beforehand, so give ${name}'s too (--threshold)`,
    );
  }

  const genders = new Map(
    (await readList(join(exported, EXPORTED.genders))).map(([id, gender]) => [speakerOfId(id), gender as GenderGroup]),
  );
  const speakers: Evaluation['speakers'] = [];
  const placeOf = memoised(
    (speaker: string) => speakers.push({ name: speaker, group: genders.get(speaker) ?? 'all' }) - 1,
  );
  const book = await ScoreBook.read(scores);
  const genuine = new Trials();
  const models = new Set<string>();

  const conditions = [];
  for (const [id, { attack, trainSize }] of new Map(results.rows.map((row) => [conditionId(row), row]))) {
    const keyPath = join(exported, conditionKeyName(id));
    const impostor = new Trials();
    (await readList(keyPath)).forEach(([model, test, label], index) => {
      const score = book.take(`${model} ${test}`, keyPath, index + 1);
      (label === 'target' ? genuine : impostor).add(score, placeOf(speakerOfId(model)), placeOf(speakerOfId(test)));
      models.add(model);
    });
    const alike = results.rows.filter((row) => conditionId(row) === id);
    conditions.push({
      attack,
      trainSize,
      impostor,
      mcd: Object.fromEntries(alike.map(({ gender, mcd }) => [gender, mcd])),
    });
  }
  book.close();

  const common = {
    system: name,
    speakers,
    genuine,
    zeroEffort: conditions[0].impostor,
    hasDefences: false,
    seed: results.settings.seed,
  };
  const findings = inTableOrder(
    conditions.flatMap((condition) => evaluate({ ...common, ...condition, fixedThresholds: { all: threshold } })),
  );
  const modelCount = (gender: GenderGroup): number =>
    [...models].filter((model) => gender === 'all' || genders.get(speakerOfId(model)) === gender).length;
  const { systems, outsideSystems = [] } = results.settings;
  const withName = (names: string[]): string[] => [...names.filter((other) => other !== name), name];
  const isKept = ({ system }: { system: string }): boolean => system !== name;
  return writeResults(folder, {
    ...results,
    // No longer what a rerun would write, so a rerun must not replace it unasked.
    studyId: digestOf(results.studyId + name),
    settings: { ...results.settings, systems: withName(systems), outsideSystems: withName(outsideSystems) },
    corpus: {
      ...results.corpus,
      groups: results.corpus.groups.map((group) => ({
        ...group,
        models: { ...group.models, [name]: modelCount(group.gender) },
      })),
    },
    rows: [...results.rows.filter(isKept), ...findings.map(({ row }) => row)],
    details: [...results.details.filter(isKept), ...findings.map(({ detail }) => detail)],
  });
}

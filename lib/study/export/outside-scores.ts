import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readKeyedScores } from '../../metrics/lists/keyed-scores.js';
import { fileSource, lineBatches, lineError } from '../../metrics/lists/text-lines.js';
import { memoised } from '../../runtime/collections.js';
import { invalidArgument, quoted, VoxproofError } from '../../runtime/error.js';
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

async function forEachRow(path: string, visit: (fields: string[], line: number) => void): Promise<void> {
  for await (const lines of lineBatches(fileSource(path))) {
    for (const { text, number } of lines) visit(text.split(' '), number);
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

  const genders = new Map<string, GenderGroup>();
  await forEachRow(join(exported, EXPORTED.genders), ([id, gender]) =>
    genders.set(speakerOfId(id), gender as GenderGroup),
  );
  const speakers: Evaluation['speakers'] = [];
  const placeOf = memoised(
    (speaker: string) => speakers.push({ name: speaker, group: genders.get(speaker) ?? 'all' }) - 1,
  );
  const scoreOf = await readKeyedScores(scores, join(exported, EXPORTED.trials));
  const genuine = new Trials();
  const models = new Set<string>();

  const conditions = [];
  for (const [id, { attack, trainSize }] of new Map(results.rows.map((row) => [conditionId(row), row]))) {
    const keyPath = join(exported, conditionKeyName(id));
    const impostor = new Trials();
    await forEachRow(keyPath, ([model, test = '', label], line) => {
      const score = scoreOf(model, test);
      if (score === undefined)
        throw lineError(keyPath, line, `this trial is not in ${EXPORTED.trials}`, 'INVALID_RESULTS');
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

import { groupBy } from '../../../runtime/collections.js';
import { VoxproofError } from '../../../runtime/error.js';
import { groupTakes, heldPhraseCount, heldSpeakerCount, isRepeated, MAX_FOLDS } from './folds.js';
import type { TrainingResult, TrainingTake } from './train.js';
import { mostTrialsOfGroup } from './trials.js';

const MIN_TRIALS = 100;

type Kind = 'genuine' | 'impostor';
type Listed = Omit<TrainingTake, 'audio'>;
type Group = Listed & { takes: Listed[] };

function sumOfHighest(values: number[], count: number): number {
  return values
    .sort((a, b) => b - a)
    .slice(0, count)
    .reduce((sum, value) => sum + value, 0);
}

/** For each fold that a speaker of one gender could lead, the most trials that it could give. */
function mostByFold(groups: readonly Group[], kind: Kind): number[] {
  const speakers = [...groupBy(groups, ({ speaker }) => speaker).values()];
  if (speakers.length < 2) return [];
  const phrases = groupBy(groups, ({ phrase }) => phrase);
  const held = heldSpeakerCount(speakers.length);
  const trialsOf = ({ phrase, takes }: Group): number =>
    mostTrialsOfGroup(takes.length, Math.min(held, phrases.get(phrase)?.length ?? 1) - 1)[kind];
  const bySpeaker = speakers.map((own) => sumOfHighest(own.map(trialsOf), heldPhraseCount(phrases.size)));
  return Array<number>(speakers.length).fill(sumOfHighest(bySpeaker, held));
}

/** No seed gives more trials than this, even if every take is usable. */
export function mostTrials(listed: readonly Listed[], kind: Kind): number {
  const repeated = groupTakes(listed)
    .map((takes) => ({ ...takes[0], takes }))
    .filter(isRepeated);
  const genders = [...groupBy(repeated, ({ gender }) => gender).values()];
  return sumOfHighest(
    genders.flatMap((some) => mostByFold(some, kind)),
    MAX_FOLDS,
  );
}

function expectEnough(count: (kind: Kind) => number, source: string): void {
  const [genuine, impostor] = [count('genuine'), count('impostor')];
  if (Math.min(genuine, impostor) >= MIN_TRIALS) return;
  throw new VoxproofError(
    'INVALID_MANIFEST',
    `Calibration takes at least ${MIN_TRIALS} genuine and ${MIN_TRIALS} impostor trials, and ${source} ` +
      `${genuine} and ${impostor}. Add speakers of one gender who each say the same phrases 4 or more times`,
  );
}

/** Throws, with no audio read, if the takes cannot give enough trials to set a threshold by. */
export function expectCalibratable(takes: readonly Listed[]): void {
  expectEnough((kind) => mostTrials(takes, kind), 'the manifest gives at most');
}

/** Throws unless there were enough. */
export function expectCalibrated({ trials }: TrainingResult): void {
  expectEnough((wanted) => trials.narrow.filter(({ kind }) => kind === wanted).length, 'the recordings give');
}

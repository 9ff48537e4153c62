import { resample } from '../../../dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../../../runtime/arrays.js';
import { chunked, groupBy, memoised } from '../../../runtime/collections.js';
import { deriveSeed, Random } from '../../../runtime/random.js';
import { BANDWIDTHS, type Bandwidth } from '../front-end.js';
import { withId } from '../model-file.js';
import type { BandModel, SpeakerModel } from '../model.js';
import { calibrate, PRIOR_CALIBRATION } from './calibrate.js';
import { generateConditions, type Degrade } from './conditions.js';
import { drawFolds, isTrainedOn, isTried, type Fold, type TakeGroup } from './folds.js';
import { pairCount } from './scatter.js';
import { addStatistics, emptyStatistics, fitSpace, pairedCopies, statisticsOf, type Statistics } from './statistics.js';
import { claimsOf, trialsOf, type Trial } from './trials.js';

export interface TrainingTake {
  speaker: string;
  phrase: string;
  /** If given, calibration pits speakers only against their own gender. */
  gender?: string;
  audio(): Promise<Waveform>;
}

export interface TrainingOptions {
  /** Default 0. */
  seed?: number;
  /** A model to adapt. */
  base?: SpeakerModel;
}

export interface TrainingResult {
  model: SpeakerModel;
  /** What it was calibrated on: speakers and phrases that the spaces which measured them had not heard. */
  trials: Record<Bandwidth, Trial[]>;
}

/** A larger corpus is sampled, which bounds time and memory. */
const MAX_TRAINING_SECONDS = 3600;
const MAX_GROUP_TAKES = 9;
const GROUPS_AT_ONCE = 4;
/** An adapted model's base counts for at most this many pairs of frames: about ten minutes of recordings. */
const BASE_PAIRS = 60_000;

async function loadGroups(takes: readonly TrainingTake[], random: Random): Promise<TakeGroup[]> {
  const listed = [...groupBy(takes, ({ speaker, phrase }) => JSON.stringify([speaker, phrase])).values()];
  // Whole phrases come one after another, so that a sample still has impostors for each.
  const phrases = random.sample([...groupBy(listed, ([{ phrase }]) => phrase).values()], Infinity);
  const repeats = (groups: TrainingTake[][]): number => Number(groups.some((group) => group.length > 1));
  const groups: TakeGroup[] = [];
  let seconds = 0;
  for (const group of phrases.sort((a, b) => repeats(b) - repeats(a)).flat()) {
    if (seconds > MAX_TRAINING_SECONDS) break;
    const audio = await Promise.all(random.sample(group, MAX_GROUP_TAKES).map((take) => take.audio()));
    const { speaker, gender, phrase } = group[0];
    groups.push({ speaker, gender, phrase, takes: audio.map((take) => resample(take, SPEECH_RATE).samples) });
    for (const { samples, sampleRate } of audio) seconds += samples.length / sampleRate;
  }
  return groups;
}

function startingStatistics(bandwidth: Bandwidth, base?: SpeakerModel): Statistics {
  const statistics = emptyStatistics(bandwidth);
  const kept = base?.[bandwidth].statistics;
  if (kept) addStatistics(statistics, kept, Math.min(1, BASE_PAIRS / pairCount(kept.frames)));
  return statistics;
}

/** The statistics of the whole corpus, then those of each fold, from one pass over the recordings. */
function gatherStatistics(
  groups: readonly TakeGroup[],
  folds: readonly Fold[],
  degrade: Degrade,
  { seed = 0, base }: TrainingOptions,
): Record<Bandwidth, Statistics>[] {
  const totals = [undefined, ...folds].map(() => ({
    wide: startingStatistics('wide', base),
    narrow: startingStatistics('narrow', base),
  }));
  const usersOf = (group: TakeGroup): boolean[] => [true, ...folds.map((fold) => isTrainedOn(fold, group))];
  const alike = [...groupBy(groups, (group) => usersOf(group).join()).values()];
  for (const batch of alike.flatMap((some) => chunked(some, GROUPS_AT_ONCE))) {
    const copies = batch.flatMap(({ speaker, phrase, takes }) =>
      pairedCopies(takes, degrade, new Random(deriveSeed(seed, 'copies', speaker, phrase))),
    );
    const users = usersOf(batch[0]);
    for (const bandwidth of BANDWIDTHS) {
      const statistics = statisticsOf(copies, bandwidth);
      for (const total of totals.filter((_, index) => users[index])) addStatistics(total[bandwidth], statistics);
    }
  }
  return totals;
}

/** The same takes and seed give the same model on one instruction set. Unusable recordings are left out. */
export async function trainSpeakerModel(
  takes: readonly TrainingTake[],
  options: TrainingOptions = {},
): Promise<TrainingResult> {
  const { seed = 0, base } = options;
  const random = new Random(deriveSeed(seed, 'training'));
  const groups = await loadGroups(takes, random);
  const folds = drawFolds(groups, random);
  const degrade = generateConditions(deriveSeed(seed, 'conditions'));
  const [whole, ...partial] = gatherStatistics(groups, folds, degrade, options);

  const unheard = generateConditions(deriveSeed(seed, 'unheard conditions'));
  const claimsFor = memoised((group: TakeGroup) => claimsOf(group, unheard, random));
  const trials: TrainingResult['trials'] = { wide: [], narrow: [] };
  for (const [index, fold] of folds.entries()) {
    const claims = groups.filter((group) => isTried(fold, group)).flatMap(claimsFor);
    for (const bandwidth of BANDWIDTHS) {
      const space = await fitSpace(partial[index][bandwidth]);
      trials[bandwidth] = trials[bandwidth].concat(trialsOf(claims, space, bandwidth));
    }
  }

  const finish = async (bandwidth: Bandwidth): Promise<BandModel> => ({
    space: await fitSpace(whole[bandwidth]),
    calibration: await calibrate(trials[bandwidth], base?.[bandwidth].calibration ?? PRIOR_CALIBRATION),
    statistics: whole[bandwidth],
  });
  return { model: withId({ wide: await finish('wide'), narrow: await finish('narrow') }), trials };
}

import { resample } from '../../../dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../../../runtime/arrays.js';
import { chunked, groupBy } from '../../../runtime/collections.js';
import { VoxproofError } from '../../../runtime/error.js';
import { deriveSeed, Random } from '../../../runtime/random.js';
import { embed, type Projections } from '../embedding.js';
import { extractFeatures } from '../features.js';
import { BANDWIDTHS, byBandwidth, type Bandwidth } from '../front-end.js';
import { withId } from '../model-file.js';
import type { BandModel, Space, SpeakerModel } from '../model.js';
import { isUnusable } from '../quality.js';
import { fitBackground } from './background.js';
import { calibrate, PRIOR_CALIBRATION } from './calibrate.js';
import { generateConditions, type Degrade } from './conditions.js';
import { drawFolds, groupTakes, isRepeated, isTrainedOn, isTried, type Fold, type TakeGroup } from './folds.js';
import {
  addStatistics,
  emptyStatistics,
  fitProjections,
  pairedCopies,
  statisticsOf,
  usableFeatures,
} from './statistics.js';
import { claimMaker, trialsOf, type Trial } from './trials.js';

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

export interface TrainingResult<Take = TrainingTake> {
  model: SpeakerModel;
  /** The takes that were left out, and why. */
  unusable: { take: Take; message: string }[];
  /** What it was calibrated on: speakers and phrases that the spaces which measured them had not heard. */
  trials: Record<Bandwidth, Trial[]>;
}

/** A larger corpus is sampled, which bounds time and memory. */
const MAX_TRAINING_SECONDS = 3600;
const MAX_GROUP_TAKES = 9;
/** A take paired with itself hides how sayings differ, so lone takes shape the projections only for want of these. */
const MIN_REPEATED_GROUPS = 20;
const GROUPS_AT_ONCE = 4;

/** Whole phrases come one after another, repeated ones first, so that a sample still has trials of every kind. */
function orderedGroups<Take extends TrainingTake>(takes: readonly Take[], random: Random): Take[][] {
  const phrases = random.sample([...groupBy(groupTakes(takes), ([{ phrase }]) => phrase).values()], Infinity);
  const repeats = (some: Take[][]): number => Number(some.some((group) => group.length > 1));
  return phrases.sort((a, b) => repeats(b) - repeats(a)).flat();
}

async function loadGroups<Take extends TrainingTake>(
  takes: readonly Take[],
  degrade: Degrade,
  random: Random,
): Promise<{ groups: TakeGroup[]; unusable: TrainingResult<Take>['unusable'] }> {
  const groups: TakeGroup[] = [];
  const unusable: TrainingResult<Take>['unusable'] = [];
  let seconds = 0;
  for (const listed of orderedGroups(takes, random)) {
    if (seconds > MAX_TRAINING_SECONDS) break;
    const { speaker, gender, phrase } = listed[0];
    const group: TakeGroup = { speaker, gender, phrase, takes: [], features: [] };
    for (const take of random.sample(listed, MAX_GROUP_TAKES)) {
      const audio = resample(await take.audio(), SPEECH_RATE);
      const features = extractFeatures(audio);
      if (isUnusable(features)) {
        unusable.push({ take, message: features.message });
        continue;
      }
      group.takes.push(audio.samples);
      group.features.push(
        ...[features, usableFeatures(degrade(audio.samples, random))].filter((copy) => copy !== undefined),
      );
      seconds += audio.samples.length / SPEECH_RATE;
    }
    if (group.takes.length > 0) groups.push(group);
  }
  return { groups, unusable };
}

/** The projections of the whole corpus, then those of each fold, from one pass over the recordings. */
async function learnProjections(
  groups: readonly TakeGroup[],
  folds: readonly Fold[],
  degrade: Degrade,
  seed: number,
): Promise<Record<Bandwidth, Projections>[]> {
  const totals = [undefined, ...folds].map(() => byBandwidth(emptyStatistics));
  const usersOf = (group: TakeGroup): boolean[] => [true, ...folds.map((fold) => isTrainedOn(fold, group))];
  const repeated = groups.filter(isRepeated);
  const paired = repeated.length >= MIN_REPEATED_GROUPS ? repeated : groups;
  const alike = [...groupBy(paired, (group) => usersOf(group).join()).values()];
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
  return Promise.all(
    totals.map(async ({ wide, narrow }) => ({
      wide: await fitProjections(wide, 'wide'),
      narrow: await fitProjections(narrow, 'narrow'),
    })),
  );
}

function fitSpace(
  projections: Projections,
  groups: readonly TakeGroup[],
  bandwidth: Bandwidth,
  { seed = 0, base }: TrainingOptions,
): Space {
  const recordings = groups.flatMap(({ features }) => features.map((take) => embed(projections, take, bandwidth)));
  return { ...projections, ...fitBackground(recordings, seed, base?.[bandwidth].space) };
}

/** The same takes and seed give the same model on one instruction set. */
export async function trainSpeakerModel<Take extends TrainingTake>(
  takes: readonly Take[],
  options: TrainingOptions = {},
): Promise<TrainingResult<Take>> {
  const { seed = 0, base } = options;
  const random = new Random(deriveSeed(seed, 'training'));
  const degrade = generateConditions(deriveSeed(seed, 'conditions'));
  const { groups, unusable } = await loadGroups(takes, degrade, random);
  if (groups.length === 0) throw new VoxproofError('UNUSABLE_SPEECH', 'No background recording holds usable speech');
  const folds = drawFolds(groups, random);
  // A base's background means nothing under other projections, so it keeps its own.
  const [whole, ...partial] = base
    ? [undefined, ...folds].map(() => byBandwidth((bandwidth) => base[bandwidth].space))
    : await learnProjections(groups, folds, degrade, seed);

  const claimsFor = claimMaker(seed);
  const trials: TrainingResult['trials'] = { wide: [], narrow: [] };
  for (const [index, fold] of folds.entries()) {
    const claims = claimsFor(groups.filter((group) => isTried(fold, group)));
    for (const bandwidth of BANDWIDTHS) {
      const heard = groups.filter((group) => isTrainedOn(fold, group));
      const space = fitSpace(partial[index][bandwidth], heard, bandwidth, options);
      trials[bandwidth] = trials[bandwidth].concat(trialsOf(claims, space, bandwidth));
    }
  }

  const finish = async (bandwidth: Bandwidth): Promise<BandModel> => ({
    space: fitSpace(whole[bandwidth], groups, bandwidth, options),
    calibration: await calibrate(trials[bandwidth], base?.[bandwidth].calibration ?? PRIOR_CALIBRATION),
  });
  return { model: withId({ wide: await finish('wide'), narrow: await finish('narrow') }), unusable, trials };
}

import { isDeepStrictEqual } from 'node:util';
import { alignFrames, melCepstralDistortion } from '../../attack/alignment.js';
import type { ConversionAttack, ParallelUtterance } from '../../attack/attack.js';
import type { Matrix } from '../../runtime/arrays.js';
import { groupBy } from '../../runtime/collections.js';
import { VoxproofError } from '../../runtime/error.js';
import { deriveSeed, Random } from '../../runtime/random.js';
import { parallelTakes } from '../plan/pairs.js';
import { BASELINE, type Plan, type Recording, type SpeakerPair } from '../plan/plan.js';
import type { Workspace } from '../workspace.js';
import { framesOf, voiceOf, withSpeech, type Voice } from './analysis.js';
import type { TrialOutput } from './scoring.js';
import { presentSpoofs, type Spoofing } from './spoofing.js';

// As in wu2016.
const MCD_UTTERANCES_A_GENDER = 5000;

/** Two speakers, and the one or two directions between them that the study converts. */
export interface ConversionShard {
  first: number;
  second: number;
  directions: SpeakerPair[];
  /** For each direction. */
  mcdUtterances: number;
}

export function conversionShards({ speakers, conversionPairs }: Plan): ConversionShard[] {
  const byGroup = groupBy(conversionPairs, ({ source }) => speakers[source].group);
  const ordered = ({ source, target }: SpeakerPair): number[] => [Math.min(source, target), Math.max(source, target)];
  return [...byGroup.values()].flatMap((pairs) =>
    [...groupBy(pairs, (pair) => ordered(pair).join()).values()].map((directions) => {
      const [first, second] = ordered(directions[0]);
      return { first, second, directions, mcdUtterances: Math.ceil(MCD_UTTERANCES_A_GENDER / pairs.length) };
    }),
  );
}

function aligned(sourceVoice: Voice, own: Recording, targetVoice: Voice, other: Recording): ParallelUtterance {
  const [source, target] = [framesOf(sourceVoice, own), framesOf(targetVoice, other)];
  return { source, target, alignment: alignFrames(source, target) };
}

/** The MCD of a source recording, or of its conversion, from the target saying the same phrase. */
type Yardstick = (melCepstrum: Matrix) => number;

/** For a seeded sample of the source's test recordings. A conversion is measured along its original's DTW path. */
function yardsticks(workspace: Workspace, pair: SpeakerPair, count: number): Map<Recording, Yardstick> {
  const { speakers, setup } = workspace.plan;
  const [source, target] = [speakers[pair.source], speakers[pair.target]];
  const [sourceVoice, targetVoice] = [workspace.load(voiceOf(pair.source)), workspace.load(voiceOf(pair.target))];
  const candidates = parallelTakes(
    withSpeech(sourceVoice, source.recordings.test),
    withSpeech(targetVoice, target.recordings.test),
  );
  const sample = new Random(deriveSeed(setup.seed, 'mcd', source.name, target.name)).sample(candidates, count);
  return new Map(
    sample.map(([own, other]) => {
      const { target: reference, alignment } = aligned(sourceVoice, own, targetVoice, other);
      return [own, (melCepstrum) => melCepstralDistortion(melCepstrum, reference.melCepstrum, alignment)];
    }),
  );
}

/** A pair with too little speech to train on has no trials, rather than ending the study. */
function prepareIfAble(
  attack: ConversionAttack,
  parallel: ParallelUtterance[],
  seed: number,
): ReturnType<ConversionAttack['prepare']> | undefined {
  try {
    return attack.prepare(parallel, seed);
  } catch (error) {
    if (error instanceof VoxproofError && error.code === 'UNUSABLE_SPEECH') return undefined;
    throw error;
  }
}

/** Trains each conversion once for a pair of speakers, and attacks in both directions. */
export async function scoreConversions(workspace: Workspace, shard: ConversionShard): Promise<TrialOutput> {
  const { speakers, setup } = workspace.plan;
  const conditions = workspace.plan.conditions.filter(({ kind }) => kind === 'conversion');
  const [first, second] = [speakers[shard.first], speakers[shard.second]];
  const [firstVoice, secondVoice] = [workspace.load(voiceOf(shard.first)), workspace.load(voiceOf(shard.second))];
  const output: TrialOutput = { blocks: [], distortions: [] };

  const takes = parallelTakes(
    withSpeech(firstVoice, first.recordings.conversion),
    withSpeech(secondVoice, second.recordings.conversion),
  ).slice(0, Math.max(...conditions.map(({ trainSize }) => trainSize ?? 0)));
  if (takes.length === 0) return output;
  const parallel = takes.map(([own, other]) => aligned(firstVoice, own, secondVoice, other));

  const directions = shard.directions.map((pair) => {
    const isForward = pair.source === shard.first;
    const voice = isForward ? firstVoice : secondVoice;
    const measures = yardsticks(workspace, pair, shard.mcdUtterances);
    const unconverted = [...measures].map(([recording, measure]) => measure(framesOf(voice, recording).melCepstrum));
    output.distortions.push({ condition: BASELINE, source: pair.source, values: unconverted });
    return { pair, isForward, voice, measures, training: takes.map((both) => both[isForward ? 0 : 1].id) };
  });

  for (const condition of conditions) {
    const size = condition.trainSize ?? undefined;
    const attack = (await workspace.tools.attack(condition.attack)) as ConversionAttack;
    const spoofers = prepareIfAble(
      attack,
      parallel.slice(0, size),
      deriveSeed(setup.seed, condition.id, first.name, second.name),
    );
    if (!spoofers) continue;
    for (const { pair, isForward, voice, measures, training } of directions) {
      const survey = voice.surveys.get(condition.id);
      const values: number[] = [];
      const spoofing: Spoofing = {
        condition,
        pair,
        spoofer: isForward ? spoofers.forward : spoofers.backward,
        framesOf: (recording) => framesOf(voice, recording),
        surveys: isDeepStrictEqual(survey?.training, training.slice(0, size)) ? survey?.results : undefined,
        onSpoof: (recording, { melCepstrum }) => {
          const measure = measures.get(recording);
          if (measure && melCepstrum) values.push(measure(melCepstrum));
        },
      };
      output.blocks.push(...(await presentSpoofs(workspace, spoofing)));
      output.distortions.push({ condition: condition.id, source: pair.source, values });
    }
  }
  return output;
}

import { acceptRate, equalErrorRate } from '../../metrics/index.js';
import type { Matrix, Waveform } from '../../runtime/arrays.js';
import { unique } from '../../runtime/collections.js';
import { VoxproofError } from '../../runtime/error.js';
import { Random } from '../../runtime/random.js';
import { throughDevice } from './conditions.js';
import { describePlaces } from './places.js';
import { fitNetwork, type Classes, type FitOptions } from './fit.js';
import { readDetector, type DetectorModel } from './model-file.js';
import { logOdds } from './network.js';

export interface DetectorRecording {
  speaker: string;
  spoofed: boolean;
  /** At 16 kHz. It is called once, so that a large corpus is never in memory as audio. */
  audio(): Promise<Waveform>;
}

export interface Example {
  speaker: string;
  spoofed: boolean;
  places: Matrix;
}

export interface TrainedDetector {
  model: DetectorModel;
  /** On the speakers who were kept out of training to set the threshold. Rates are fractions. */
  heldOut: { speakers: number; genuine: number; spoofed: number; eer: number; frr: number; far: number };
}

const HELD_OUT_SHARE = 0.2;
/** Of held-out speakers. On a corpus that training never heard, several times as many are rejected. */
const FALSE_REJECTIONS = 0.005;
const ROOM_CHANCE = 0.05;
const STEPS = { perRecording: 0.5, least: 100, most: 20_000 };

function classesOf(examples: readonly Example[]): Classes {
  const placesOf = (spoofed: boolean): Matrix[] =>
    examples.filter((example) => example.spoofed === spoofed).map(({ places }) => places);
  return { genuine: placesOf(false), spoofed: placesOf(true) };
}

/** A fifth of the speakers of each class. One who has both kinds of recording counts for both. */
function heldOutSpeakers(examples: readonly Example[], random: Random): Set<string> {
  const heldOut = new Set<string>();
  for (const spoofed of [true, false]) {
    const speakers = unique(examples.filter((example) => example.spoofed === spoofed).map(({ speaker }) => speaker));
    const free = speakers.filter((speaker) => !heldOut.has(speaker));
    const wanted = Math.ceil(HELD_OUT_SHARE * speakers.length) - (speakers.length - free.length);
    for (const speaker of random.sample(free, Math.max(0, wanted))) heldOut.add(speaker);
  }
  return heldOut;
}

/** Trains on most of the speakers, and sets the threshold on the rest. */
export function fitDetector(examples: readonly Example[], options: FitOptions): TrainedDetector {
  const audible = examples.filter(({ places }) => places.rows > 0);
  const heldOut = heldOutSpeakers(audible, new Random(options.seed));
  const training = classesOf(audible.filter(({ speaker }) => !heldOut.has(speaker)));
  for (const kind of ['genuine', 'spoofed'] as const) {
    if (training[kind].length > 0) continue;
    throw new VoxproofError('UNUSABLE_SPEECH', `Training a detector needs ${kind} recordings of two or more speakers`);
  }
  const layers = fitNetwork(training, options);

  const tests = classesOf(audible.filter(({ speaker }) => heldOut.has(speaker)));
  const [genuine, spoofed] = [tests.genuine, tests.spoofed].map((recordings) =>
    Float64Array.from(recordings, (places) => logOdds(layers, places)).sort(),
  );
  // A few easy recordings must not raise the threshold past even odds.
  const threshold = Math.min(0, genuine[Math.floor(FALSE_REJECTIONS * genuine.length)]);
  return {
    model: { layers, threshold },
    heldOut: {
      speakers: heldOut.size,
      genuine: genuine.length,
      spoofed: spoofed.length,
      eer: equalErrorRate(genuine, spoofed).eer,
      frr: 1 - acceptRate(genuine, threshold),
      far: acceptRate(spoofed, threshold),
    },
  };
}

/**
 * Trains the bundled detector further, on the calling thread. Each recording is also heard through a generated device,
 * so that the classes are harder to tell apart by their microphones.
 */
export async function trainDetector(recordings: readonly DetectorRecording[], seed = 1): Promise<TrainedDetector> {
  const random = new Random(seed);
  const examples: Example[] = [];
  for (const recording of recordings) {
    const audio = await recording.audio();
    for (const samples of [audio.samples, throughDevice(audio.samples, random, ROOM_CHANCE)]) {
      const { speaker, spoofed } = recording;
      examples.push({ speaker, spoofed, places: describePlaces({ ...audio, samples }) });
    }
  }
  const steps = Math.min(STEPS.most, STEPS.least + Math.ceil(STEPS.perRecording * recordings.length));
  return fitDetector(examples, { steps, seed, start: (await readDetector()).layers });
}

export function formatHeldOut({ heldOut: { speakers, genuine, spoofed, eer, frr, far } }: TrainedDetector): string {
  const percent = (rate: number): string => `${(100 * rate).toFixed(2)}%`;
  return [
    `Held out: ${speakers} of the speakers, with ${genuine} genuine and ${spoofed} spoofed examples. EER ${percent(eer)}`,
    `At the threshold: ${percent(frr)} of genuine examples rejected, ${percent(far)} of spoofs missed`,
  ].join('\n');
}

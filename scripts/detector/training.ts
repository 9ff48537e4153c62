import { describePlaces } from '../../lib/defence/detector/places.js';
import { fitDetector, type Example, type TrainedDetector } from '../../lib/defence/detector/train.js';
import type { Clip } from './spoofs.js';
import { CORPORA, trainingClips } from './training-clips.js';

export type LabelledClip = Clip & { condition: string; corpus?: string };
export type LabelledExample = Example & Omit<LabelledClip, 'audio'>;

export function exampleOf({ audio, ...labels }: LabelledClip): LabelledExample {
  return { ...labels, spoofed: labels.method !== 'genuine', places: describePlaces(audio) };
}

/** A corpus at a time, so that only one is ever in memory as audio. */
export async function describeTrainingClips<T>(data: string, describe: (clip: LabelledClip) => T): Promise<T[]> {
  const described: T[] = [];
  for (const corpus of CORPORA) {
    for (const clip of await trainingClips(data, corpus)) described.push(describe({ ...clip, corpus }));
  }
  return described;
}

export const trainOn = (examples: Example[], steps = 12_000): TrainedDetector =>
  fitDetector(examples, { steps, seed: 1 });

import { voicedCycles } from '../../lib/defence/detector/cycles.js';
import { fitDetector, type Example, type TrainedDetector } from '../../lib/defence/detector/train.js';
import type { Clip } from './spoofs.js';
import { CORPORA, trainingClips } from './training-clips.js';

const STEPS = 2500;

export type LabelledExample = Example & Omit<Clip, 'audio'> & { corpus: string };

export async function trainingExamples(data: string): Promise<LabelledExample[]> {
  const examples: LabelledExample[] = [];
  for (const corpus of CORPORA) {
    for (const { audio, ...clip } of await trainingClips(data, corpus)) {
      examples.push({ ...clip, corpus, spoofed: clip.method !== 'genuine', places: voicedCycles(audio) });
    }
  }
  return examples;
}

export const trainOn = (examples: Example[]): TrainedDetector => fitDetector(examples, { steps: STEPS, seed: 1 });

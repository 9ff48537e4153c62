import type { Waveform } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import type { Countermeasure } from '../countermeasure.js';
import { describePlaces } from './places.js';
import type { DetectorModel } from './model-file.js';
import { logOdds } from './network.js';

/** The log odds that a recording, at any sample rate, is a human voice and not a converted or vocoded one. */
export function detectorScore({ layers }: DetectorModel, audio: Waveform): number {
  const places = describePlaces(audio);
  const score = logOdds(layers, places);
  release(places);
  return score;
}

/** It needs no history, so its trace is just the score. */
export function detectorCountermeasure(model: DetectorModel): Countermeasure<number> {
  return {
    name: 'synthetic',
    threshold: model.threshold,
    inspect: (audio) => detectorScore(model, audio),
    score: (attempt) => attempt,
  };
}

import type { Waveform } from '../../runtime/arrays.js';
import type { System } from '../system.js';
import { compare } from './compare.js';
import { extractFeatures } from './features.js';
import type { Features } from './front-end.js';
import type { SpeakerModel } from './model.js';
import { isUnusable } from './quality.js';
import { makeTemplate, type Template } from './template.js';
import { trainSpeakerModel, type TrainingTake } from './training/train.js';

const extract = (audio: Waveform): Features | undefined => {
  const features = extractFeatures(audio);
  return isUnusable(features) ? undefined : features;
};

const train = async (recordings: TrainingTake[], seed: number): Promise<SpeakerModel> =>
  (await trainSpeakerModel(recordings, { seed })).model;

/** The verifier's own method, for a study. It trains on the background recordings unless it is given a model. */
export function defaultSystem(stored?: SpeakerModel): System<Features, SpeakerModel, Template> {
  return {
    name: 'default',
    extract,
    train: stored ? undefined : train,
    enrol: (takes, trained) => makeTemplate(stored ?? trained, takes),
    score: (recordings, templates, trained) =>
      recordings.map((features) => compare(stored ?? trained, features, templates).map(({ score }) => score)),
  };
}

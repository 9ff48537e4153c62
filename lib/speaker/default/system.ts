import type { System } from '../system.js';
import { compare } from './compare.js';
import { extractFeatures } from './features.js';
import type { Features } from './front-end.js';
import type { SpeakerModel } from './model.js';
import { isUnusable } from './quality.js';
import { makeTemplate, type Template } from './template.js';
import { trainSpeakerModel } from './training/train.js';

type DefaultSystem = System<Features, SpeakerModel, Template>;

const extract: DefaultSystem['extract'] = (audio) => {
  const features = extractFeatures(audio);
  return isUnusable(features) ? undefined : features;
};

/** The verifier's own method, for a study. It trains on the background recordings unless it is given a model. */
export function defaultSystem(storedModel?: SpeakerModel): DefaultSystem {
  return {
    name: 'default',
    extract,
    train: async (recordings, seed) => storedModel ?? (await trainSpeakerModel(recordings, { seed })).model,
    enrol: (takes, model) => makeTemplate(model, takes),
    score: (recordings, templates, model) =>
      recordings.map((features) => compare(model, features, templates).map(({ score }) => score)),
  };
}

export { compare, oddTake, type Comparison } from './compare.js';
export { extractFeatures } from './features.js';
export type { Bandwidth, Features } from './front-end.js';
export { bundledModelPath, encodeSpeakerModel, readSpeakerModel, writeSpeakerModel } from './model-file.js';
export { DEFAULT_TARGET_FAR, thresholdFor, type SpeakerModel } from './model.js';
export { isUnusable, type AudioProblem, type Unusable } from './quality.js';
export { defaultSystem } from './system.js';
export { makeTemplate, type Template } from './template.js';
export { trainSpeakerModel, type TrainingOptions, type TrainingTake } from './training/train.js';

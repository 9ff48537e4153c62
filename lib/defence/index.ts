export { checkAnswer, makeWordTemplate, type Answer, type WordTemplate } from './challenge/answer.js';
export type { Countermeasure } from './countermeasure.js';
export { builtInCountermeasures } from './countermeasures.js';
export * from './detector/index.js';
export {
  forStoring,
  heardBefore,
  matchFingerprints,
  takeFingerprint,
  type Fingerprint,
  type MaskedFingerprint,
} from './fingerprint.js';

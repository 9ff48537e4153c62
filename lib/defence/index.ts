export { checkAnswer, makeWordTemplate, type Answer, type WordTemplate } from './challenge/answer.js';
export type { Countermeasure } from './countermeasure.js';
export * from './detector/index.js';
export { forStoring, heardBefore, type Fingerprint, type MaskedFingerprint } from './fingerprint.js';

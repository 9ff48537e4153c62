export type { Countermeasure } from './countermeasure.js';
export { builtInCountermeasures } from './countermeasures.js';
export { heardBefore, matchFingerprints, takeFingerprint, type Fingerprint } from './fingerprint.js';

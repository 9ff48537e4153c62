export { hnmSynthesis } from './hnm.js';
export { melCepstrum } from './mel-cepstrum.js';
export { mlsaFilter, mlsaSynthesis } from './mlsa.js';
export { pitch } from './pitch.js';
export { maxVoicedFrequency } from './voiced-band.js';

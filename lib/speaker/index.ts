export * from './default/index.js';
export { paperFrontEnd, type Cepstra, type FrontEndSettings } from './papers/front-end.js';
export { trainPhraseHmm } from './papers/phrase-hmm.js';
export { paperSystems, type PaperSettings, type PaperSystems } from './papers/systems.js';
export { trainUbm, type UbmSettings } from './papers/ubm.js';
export type { System, TrainingRecording } from './system.js';

export {
  hnmAnalysis,
  maxVoicedFrequency,
  melCepstrum,
  mlsaAnalysis,
  pitch,
  type MelCepstrumOptions,
  type PitchOptions,
} from './analysis.js';
export type { VocoderFrames } from './frames.js';
export { hnmSynthesis, mlsaFilter, mlsaSynthesis, type FilterOptions, type SynthesisOptions } from './synthesis.js';

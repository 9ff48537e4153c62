export type {
  FilterbankOptions,
  FramingOptions,
  MfccOptions,
  Normalisation,
  SpectrumOptions,
  SpeechDetectionOptions,
  SpeechFeatureOptions,
} from './feature-options.js';
export * from './fft.js';
export * from './filters.js';
export * from './pointwise.js';
export * from './spectral-features.js';
export * from './trajectories.js';

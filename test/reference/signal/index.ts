export { inverseRealFft, realFft } from './fft.js';
export * from './filters.js';
export * from './front-end.js';
export * from './pointwise.js';
export * from './resampling.js';
export * from './spectral-features.js';

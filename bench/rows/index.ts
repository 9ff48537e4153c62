import { alignmentRows } from './alignment.js';
import { filterRows } from './filters.js';
import { gmmRows } from './gmm.js';
import { metricRows } from './metrics.js';
import { spectrumRows } from './spectra.js';
import { trialRows } from './trials.js';
import { verifierRows } from './verifier.js';
import { vocoderRows } from './vocoder.js';

export const rows = [
  ...verifierRows,
  ...trialRows,
  ...spectrumRows,
  ...gmmRows,
  ...vocoderRows,
  ...alignmentRows,
  ...metricRows,
  ...filterRows,
];

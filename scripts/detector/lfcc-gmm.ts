// The ASVspoof 2021 baseline, to compare the detector with.
import {
  appendDeltas,
  frameLogLikelihoods,
  gatherRows,
  mfcc,
  trainGmm,
  type DiagonalGmm,
} from '../../lib/dsp/index.js';
import { stackRows, type Matrix, type Waveform } from '../../lib/runtime/arrays.js';
import { Random } from '../../lib/runtime/random.js';

const LFCC = { frameLengthMs: 30, frameShiftMs: 15, scale: 'linear', filters: 70, cepstra: 19, c0: true } as const;
const FRAMES_PER_CLASS = 200_000;

export const lfcc = (audio: Waveform): Matrix => appendDeltas(mfcc(audio, { ...LFCC, preEmphasis: 0 }));

function trainClass(recordings: Matrix[]): DiagonalGmm {
  const frames = stackRows(recordings);
  const rows = new Random(1).sample([...Array(frames.rows).keys()], FRAMES_PER_CLASS);
  return trainGmm(gatherRows(frames, Int32Array.from(rows)), { gaussians: 512, iterations: 10 });
}

/** From each class's LFCCs, a scorer of LFCCs: the mean log-likelihood ratio of a frame. */
export function trainLfccGmm(genuine: Matrix[], spoofed: Matrix[]): (frames: Matrix) => number {
  const models = [genuine, spoofed].map(trainClass);
  return (frames) => {
    const [forIt, against] = models.map((gmm) => frameLogLikelihoods(gmm, frames).reduce((sum, value) => sum + value));
    return (forIt - against) / frames.rows;
  };
}

import { addNoise, mfcc, signalLevel } from '../../dsp/index.js';
import { zeroMatrix, type Matrix, type Waveform } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';

export const FRAMING = { frameLengthMs: 25, frameShiftMs: 10 };
const CEPSTRA = 20;
const ENVELOPE = { ...FRAMING, window: 'hann', filters: 26, highHz: 3700, cepstra: CEPSTRA - 1, c0: true } as const;
/** In frames. */
const SPANS = [1, 2, 4];
/** Of the peak. It hides how silent the silence beside a word is. */
const NOISE_FLOOR = 5e-4;

export const MODULATION_FEATURES = SPANS.length * CEPSTRA;

/**
 * frames × MODULATION_FEATURES: around each given frame, the log energy of each cepstrum's second difference over each
 * span. Conversion smooths these trajectories even where it keeps the waveform, and a fixed channel cancels out.
 */
export function describeModulation({ samples, sampleRate }: Waveform, frames: Int32Array): Matrix {
  const floored = addNoise(samples, 1, NOISE_FLOOR * signalLevel(samples).peak);
  const { data, rows } = mfcc({ samples: floored, sampleRate }, ENVELOPE);
  const rowAt = (frame: number): number => Math.max(0, Math.min(rows - 1, frame)) * CEPSTRA;
  const energies = zeroMatrix(frames.length, MODULATION_FEATURES);
  const sums = energies.data;
  let at = 0;
  for (const frame of frames) {
    for (const span of SPANS) {
      for (let t = frame - 1; t <= frame + 1; t++) {
        const before = rowAt(t - span);
        const here = rowAt(t);
        const after = rowAt(t + span);
        for (let c = 0; c < CEPSTRA; c++) {
          const bend = data[before + c] - 2 * data[here + c] + data[after + c];
          sums[at + c] += bend * bend;
        }
      }
      at += CEPSTRA;
    }
  }
  for (let i = 0; i < sums.length; i++) sums[i] = Math.log(sums[i] + 1e-3);
  release(floored, data);
  return energies;
}

import type { SynthesisOptions, VocoderFrames } from '../../../lib/dsp/vocoder/index.js';
import { SPEECH_RATE, type Matrix, type Waveform } from '../../../lib/runtime/arrays.js';
import { gaussianNoise } from '../signal/pointwise.js';
import { frameShift, PCM_SCALE } from './frames.js';

const PADE = Float64Array.of(0.4999391, 0.1107098, 0.01369984, 0.0009564853, 0.00003041721);

/** exp(the sum of b[m] Φm from m = first to last), by the Padé approximation, with one all-pass delay a tap. */
class Exponential {
  readonly #delays: Float64Array;
  readonly #inputs = new Float64Array(PADE.length + 1);

  constructor(
    readonly first: number,
    readonly last: number,
    readonly alpha: number,
  ) {
    this.#delays = new Float64Array(PADE.length * (last + 1));
  }

  run(input: number, b: Float64Array) {
    const { first, last, alpha } = this;
    const delays = this.#delays;
    let fedBack = input;
    let forward = 0;
    for (let stage = PADE.length - 1; stage >= 0; stage--) {
      const row = stage * (last + 1);
      let before = delays[row + 1];
      let now = (delays[row + 1] = (1 - alpha * alpha) * this.#inputs[stage] + alpha * before);
      let sum = first === 1 ? b[1] * now : 0;
      for (let m = 2; m <= last; m++) {
        const own = delays[row + m];
        delays[row + m] = now = before + alpha * own - alpha * now;
        before = own;
        sum += b[m] * now;
      }
      this.#inputs[stage + 1] = sum;
      fedBack += (stage & 1 ? -sum : sum) * PADE[stage];
      forward += sum * PADE[stage];
    }
    this.#inputs[0] = fedBack;
    return fedBack + forward;
  }
}

function filter({ samples, sampleRate }: Waveform, { data, rows, cols }: Matrix, alpha: number): Waveform {
  const shift = frameShift(sampleRate);
  const firstOrder = new Exponential(1, 1, alpha);
  const higherOrders = new Exponential(2, cols - 1, alpha);
  const [b, target, slope] = [cols, cols, cols].map((length) => new Float64Array(length));
  const aimAt = (frame: number) => {
    for (let m = cols - 1, above = 0; m >= 0; m--) target[m] = above = data[frame * cols + m] - alpha * above;
  };

  const output = new Float32Array(samples.length);
  aimAt(0);
  for (let frame = 0; frame < rows; frame++) {
    b.set(target);
    aimAt(Math.min(frame + 1, rows - 1));
    for (let m = 0; m < cols; m++) slope[m] = (target[m] - b[m]) / shift;
    for (let n = frame * shift; n < Math.min((frame + 1) * shift, samples.length); n++) {
      output[n] = higherOrders.run(firstOrder.run(samples[n] * Math.exp(b[0]), b), b);
      for (let m = 0; m < cols; m++) b[m] += slope[m];
    }
  }
  return { samples: output, sampleRate };
}

function excite({ f0, sampleCount }: VocoderFrames, sampleRate: number, seed: number): Waveform {
  const shift = frameShift(sampleRate);
  const samples = gaussianNoise(sampleCount, seed, 1 / PCM_SCALE);
  let elapsed = sampleRate / f0[0];
  for (let frame = 0; frame < f0.length; frame++) {
    const from = sampleRate / f0[frame];
    const to = sampleRate / f0[Math.min(frame + 1, f0.length - 1)];
    if (from === Infinity || to === Infinity) {
      elapsed = to;
      continue;
    }
    for (let n = 0; n < shift && frame * shift + n < sampleCount; n++) {
      const period = from + ((to - from) * n) / shift;
      const isDue = ++elapsed >= period;
      samples[frame * shift + n] = isDue ? Math.sqrt(period) / PCM_SCALE : 0;
      if (isDue) elapsed -= period;
    }
  }
  return { samples, sampleRate };
}

/** One pass from start to end, as in SPTK, so it holds only within the Padé approximation's range. */
export const mlsaFilter = (recordings: Waveform[], melCepstra: Matrix[], { alpha = 0.42 } = {}) =>
  recordings.map((recording, i) => filter(recording, melCepstra[i], alpha));

export const mlsaSynthesis = (
  utterances: VocoderFrames[],
  { sampleRate = SPEECH_RATE, alpha = 0.42, seeds }: SynthesisOptions = {},
) => utterances.map((frames, i) => filter(excite(frames, sampleRate, seeds?.[i] ?? 0), frames.melCepstrum, alpha));

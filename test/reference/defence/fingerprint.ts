import type { Fingerprint, MaskedFingerprint } from '../../../lib/defence/fingerprint.js';
import { RealFft } from '../signal/fft.js';

const [WINDOW, SHIFT, ADVANCE, FIRST_BIN, BINS, BAND_BINS] = [1024, 256, 3, 26, 256, 16];
const MASK_BYTES = BINS / 8;
const FRAME_BYTES = 2 * MASK_BYTES;

const fft = new RealFft(WINDOW);
const hann = Float64Array.from({ length: WINDOW }, (_, n) => Math.sin((Math.PI * n) / WINDOW) ** 2);

function spectrogram(samples: Float32Array) {
  const frames = Math.floor(samples.length / SHIFT) + 1;
  const [real, imag, power] = [0, 1, 2].map(() => new Float64Array(frames * BINS));
  const [frame, spectrum] = [new Float64Array(WINDOW), new Float64Array(WINDOW + 2)];
  for (let t = 0; t < frames; t++) {
    for (let n = 0, at = t * SHIFT - WINDOW / 2; n < WINDOW; n++, at++) {
      frame[n] = at >= 0 && at < samples.length ? hann[n] * samples[at] : 0;
    }
    fft.forward(frame, spectrum);
    for (let bin = 0, cell = t * BINS; bin < BINS; bin++, cell++) {
      real[cell] = spectrum[2 * (FIRST_BIN + bin)];
      imag[cell] = spectrum[2 * (FIRST_BIN + bin) + 1];
      power[cell] = real[cell] ** 2 + imag[cell] ** 2;
    }
  }
  return { times: [...Array(frames).keys()], real, imag, power };
}

function mean(values: Float64Array, start: number, count: number) {
  let sum = 0;
  for (let i = start; i < start + count; i++) sum += values[i];
  return sum / count;
}

/** Of 8 kHz samples. */
export function takeFingerprint(samples: Float32Array): MaskedFingerprint {
  const { times, real, imag, power } = spectrogram(samples);
  const levels = times.map((t) => mean(power, t * BINS, BINS));
  const loudest = Math.max(...levels);
  const sounding = times.filter((t) => levels[t] > 1e-8 * loudest);
  const limits = new Float64Array(BINS);
  for (let first = 0; first < BINS && sounding.length > 0; first += BAND_BINS) {
    const bandPowers = times.map((t) => mean(power, t * BINS + first, BAND_BINS));
    const quiet = sounding.sort((a, b) => bandPowers[a] - bandPowers[b])[Math.floor(0.15 * sounding.length)];
    const noise = Math.min(4 * bandPowers[quiet], 0.01 * loudest);
    for (let bin = first; bin < first + BAND_BINS; bin++) limits[bin] = Math.max(noise, 2 * power[quiet * BINS + bin]);
  }
  const isClear = (t: number, bin: number) =>
    Math.min(power[t * BINS + bin], power[(t + ADVANCE) * BINS + bin]) > limits[bin];
  const clearBins = (t: number) => {
    let count = 0;
    for (let bin = 0; bin < BINS; bin++) count += Number(isClear(t, bin));
    return count;
  };

  const levelOf = (t: number) => Math.min(levels[t], levels[t + ADVANCE]);
  const kept = times
    .slice(0, -ADVANCE)
    .sort((a, b) => levelOf(b) - levelOf(a))
    .filter((t) => clearBins(t) >= 8)
    .slice(0, 48)
    .sort((a, b) => a - b);

  const [signs, clear] = [FRAME_BYTES, MASK_BYTES].map((bytes) => new Uint8Array(kept.length * bytes));
  kept.forEach((t, row) => {
    for (let bit = 0; bit < 2 * BINS; bit++) {
      const [a, b] = [t * BINS + (bit % BINS), (t + ADVANCE) * BINS + (bit % BINS)];
      const part = bit < BINS ? real[b] * real[a] + imag[b] * imag[a] : imag[b] * real[a] - real[b] * imag[a];
      signs[row * FRAME_BYTES + (bit >> 3)] |= Number(part < 0) << (bit & 7);
      clear[row * MASK_BYTES + ((bit % BINS) >> 3)] |= Number(isClear(t, bit % BINS)) << (bit & 7);
    }
  });
  return { times: Int32Array.from(kept), signs, clear };
}

export const SET_BITS = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length);

function match(first: MaskedFingerprint, second: Fingerprint) {
  const [firstEnd, secondEnd] = [first.times.at(-1), second.times.at(-1)];
  if (firstEnd === undefined || secondEnd === undefined) return 0;
  const [compared, agreement] = [0, 1].map(() => new Float64Array(firstEnd + secondEnd + 1));
  for (let i = 0; i < first.times.length; i++) {
    for (let j = 0; j < second.times.length; j++) {
      let [signs, differing] = [0, 0];
      for (let byte = 0; byte < FRAME_BYTES; byte++) {
        const clear = first.clear[i * MASK_BYTES + (byte % MASK_BYTES)];
        signs += SET_BITS[clear];
        differing += SET_BITS[clear & (first.signs[i * FRAME_BYTES + byte] ^ second.signs[j * FRAME_BYTES + byte])];
      }
      const lag = first.times[i] - second.times[j] + secondEnd;
      compared[lag] += signs;
      agreement[lag] += signs - 2 * differing;
    }
  }
  const usual = mean(agreement, 0, agreement.length) / mean(compared, 0, compared.length) || 0;
  return compared.reduce(
    (best, count, lag) => Math.max(best, (agreement[lag] - count * usual) / Math.sqrt(count + 600)),
    0,
  );
}

export const matchFingerprints = (attempt: MaskedFingerprint, history: readonly Fingerprint[]) =>
  Float64Array.from(history, (heard) => match(attempt, heard));

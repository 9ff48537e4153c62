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

/** At the best lag. Against the agreement at all lags, or else against chance. */
function agreementOf(first: MaskedFingerprint, second: Fingerprint, prior: number, overUsual: boolean) {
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
  const usual = overUsual ? mean(agreement, 0, agreement.length) / mean(compared, 0, compared.length) || 0 : 0;
  return compared.reduce(
    (best, count, lag) => Math.max(best, (agreement[lag] - count * usual) / Math.sqrt(count + prior)),
    0,
  );
}

const bitAt = (bytes: Uint8Array, index: number) => (bytes[index >> 3] >> (index & 7)) & 1;

/** Moves each of the lowest `bins` back to where it was, and turns its quadrant back as an angle. */
function undoSpeed({ times, signs, clear }: MaskedFingerprint, speed: number, bins = BINS): MaskedFingerprint {
  const undone = {
    times: times.map((time) => Math.round(time * speed)),
    signs: new Uint8Array(signs.length),
    clear: new Uint8Array(clear.length),
  };
  for (let bin = 0; bin < bins; bin++) {
    const bandCentre = FIRST_BIN + bin - (bin % BAND_BINS) + (BAND_BINS - 1) / 2;
    const source = bin + Math.round(bandCentre * (speed - 1));
    const turns = ((FIRST_BIN + bin) * (speed - 1) * ADVANCE * SHIFT) / WINDOW;
    for (let row = 0; row < times.length; row++) {
      if (source < 0 || source >= BINS || !bitAt(clear, row * BINS + source)) continue;
      const [real, imag] = [0, BINS].map((part) => 1 - 2 * bitAt(signs, 2 * row * BINS + part + source));
      const angle = Math.atan2(imag, real) - 2 * Math.PI * turns;
      undone.signs[row * FRAME_BYTES + (bin >> 3)] |= Number(Math.cos(angle) < 0) << (bin & 7);
      undone.signs[row * FRAME_BYTES + MASK_BYTES + (bin >> 3)] |= Number(Math.sin(angle) < 0) << (bin & 7);
      undone.clear[row * MASK_BYTES + (bin >> 3)] |= 1 << (bin & 7);
    }
  }
  return undone;
}

const [SPEEDS, SPEED_STEP, EXCERPT_FRAMES, EXCERPT_BINS] = [48, 0.006, 16, 64];
const indexOfMost = (values: number[]) => values.indexOf(Math.max(...values));

function clearestStretch({ times, signs, clear }: MaskedFingerprint): MaskedFingerprint {
  const ends = [...times].map((start) => times.findLastIndex((time) => time < start + EXCERPT_FRAMES) + 1);
  const lowClearBins = (start: number, end: number) =>
    clear
      .subarray(start * MASK_BYTES, end * MASK_BYTES)
      .reduce((sum, byte, i) => sum + (i % MASK_BYTES < EXCERPT_BINS / 8 ? SET_BITS[byte] : 0), 0);
  const start = indexOfMost(ends.map((end, start) => lowClearBins(start, end)));
  return {
    times: times.subarray(start, ends[start]),
    signs: signs.subarray(start * FRAME_BYTES, ends[start] * FRAME_BYTES),
    clear: clear.subarray(start * MASK_BYTES, ends[start] * MASK_BYTES),
  };
}

export function matchFingerprints(attempt: MaskedFingerprint, history: readonly Fingerprint[]): Float64Array {
  const stretch = clearestStretch(attempt);
  const speeds = Array.from({ length: SPEEDS }, (_, i) => Math.exp((i - (SPEEDS - 1) / 2) * SPEED_STEP));
  const excerpts = speeds.map((speed) => ({ ...undoSpeed(stretch, speed, EXCERPT_BINS), times: stretch.times }));
  return Float64Array.from(history, (heard) => {
    const rough = excerpts.map((excerpt) => agreementOf(excerpt, heard, 100, false));
    const best = indexOfMost(rough);
    const fine =
      rough[best] < 4.5 ? [] : [-2, -1, 0, 1, 2].map((step) => speeds[best] * Math.exp((step * SPEED_STEP) / 4));
    return Math.max(...[1, ...fine].map((speed) => agreementOf(undoSpeed(attempt, speed), heard, 600, true)));
  });
}

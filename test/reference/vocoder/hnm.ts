import type { SynthesisOptions, VocoderFrames } from '../../../lib/dsp/vocoder/index.js';
import { SPEECH_RATE, type Waveform } from '../../../lib/runtime/arrays.js';
import { fftSizeFor, RealFft } from '../signal/fft.js';
import { gaussianNoise } from '../signal/pointwise.js';
import { dot, frameShift, PCM_SCALE, warp, warpedCosines } from './frames.js';

const CROSSOVER_HZ = 500;

/** Writes the log amplitude and the phase of a mel-cepstrum's minimum-phase response at `omega`. */
function respond(c: Float64Array, omega: number, alpha: number, response: Float64Array) {
  const warped = warp(omega, alpha);
  const cosine = Math.cos(warped);
  const sine = -Math.sin(warped);
  let re = 0;
  let im = 0;
  for (let m = c.length - 1; m >= 0; m--) {
    const turned = re * cosine - im * sine;
    im = re * sine + im * cosine;
    re = turned + c[m];
  }
  response[0] = re;
  response[1] = im;
}

function synthesise(frames: Required<VocoderFrames>, sampleRate: number, alpha: number, seed: number): Waveform {
  const { data, rows, cols } = frames.melCepstrum;
  const shift = frameShift(sampleRate);
  const fft = new RealFft(fftSizeFor(2 * shift));
  const cosines = warpedCosines(fft.size, cols, alpha);
  const random = gaussianNoise((rows + 1) * fft.size, seed);
  const hann = Float64Array.from({ length: 2 * shift }, (_, n) => Math.sin((Math.PI * n) / (2 * shift)) ** 2);
  const vorbis = hann.map((weight) => Math.sin((Math.PI / 2) * weight));
  const [c, response, spectrum, noise, harmonics] = [cols, 2, fft.size + 2, fft.size, 2 * shift].map(
    (length) => new Float64Array(length),
  );
  const samples = new Float32Array(frames.sampleCount);

  let maxVoiced = 0;
  const harmonicShare = (hz: number) => Math.min(Math.max((maxVoiced - hz) / CROSSOVER_HZ + 0.5, 0), 1);
  for (let t = 0, phase = 0, lastOmega = 0; rows > 0 && t <= rows; t++) {
    const row = Math.min(t, rows - 1);
    const f0 = frames.f0[row];
    const omega = (2 * Math.PI * f0) / sampleRate;
    phase = lastOmega && phase + (shift * (lastOmega + omega)) / 2;
    lastOmega = omega;
    maxVoiced = f0 ? frames.maxVoicedFrequency[row] : -Infinity;
    for (let m = 0; m < cols; m++) c[m] = data[row * cols + m];

    harmonics.fill(0);
    for (let k = 1; k * omega < Math.PI && harmonicShare(k * f0) > 0; k++) {
      let power = 0;
      let start = 0;
      for (let third = -1; third <= 1; third++) {
        respond(c, (k + third / 3) * omega, alpha, response);
        power += Math.exp(2 * response[0]) / 3;
        if (third === 0) start = k * (phase - omega * shift) + response[1];
      }
      const amplitude = (2 * Math.sqrt((power * harmonicShare(k * f0) * f0) / sampleRate)) / PCM_SCALE;
      const turn = 2 * Math.cos(k * omega);
      let now = amplitude * Math.cos(start);
      let before = amplitude * Math.cos(start - k * omega);
      for (let n = 0; n < 2 * shift; n++) {
        harmonics[n] += now;
        const next = turn * now - before;
        before = now;
        now = next;
      }
    }

    for (let bin = 1; bin < fft.size / 2; bin++) {
      const share = 1 - harmonicShare((bin * sampleRate) / fft.size);
      const amplitude =
        share && (Math.sqrt(share * fft.size) * Math.exp(dot(cosines, bin * cols, c, 0, cols))) / PCM_SCALE;
      const re = random[t * fft.size + 2 * bin];
      const im = random[t * fft.size + 2 * bin + 1];
      const scale = amplitude / Math.sqrt(re * re + im * im);
      spectrum[2 * bin] = scale * re;
      spectrum[2 * bin + 1] = scale * im;
    }
    fft.inverse(spectrum, noise);

    const first = (t - 1) * shift;
    for (let n = Math.max(0, -first); n < 2 * shift && first + n < samples.length; n++) {
      samples[first + n] += hann[n] * harmonics[n] + vorbis[n] * noise[n];
    }
  }
  return { samples, sampleRate };
}

export const hnmSynthesis = (
  utterances: Required<VocoderFrames>[],
  { sampleRate = SPEECH_RATE, alpha = 0.42, seeds }: SynthesisOptions = {},
) => utterances.map((frames, i) => synthesise(frames, sampleRate, alpha, seeds?.[i] ?? 0));

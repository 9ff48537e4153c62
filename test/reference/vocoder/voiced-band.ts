import type { Waveform } from '../../../lib/runtime/arrays.js';
import { fftSizeFor, RealFft } from '../signal/fft.js';
import { frameShift, hannWindow, readWindowed } from './frames.js';

const BAND_STEPS = 4;

export function maxVoicedFrequency({ samples, sampleRate }: Waveform, f0: Float32Array) {
  const window = hannWindow(Math.round(0.03 * sampleRate));
  const fft = new RealFft(fftSizeFor(window.length));
  const steps = Math.floor(sampleRate / 500);
  const [frame, early, late] = [fft.size, fft.size + 2, fft.size + 2].map((length) => new Float64Array(length));
  // Running sums over bins.
  const [real, imaginary, earlyPower, latePower] = [0, 0, 0, 0].map(() => new Float64Array(fft.size / 2 + 1));

  const raw = f0.map((hz, t) => {
    if (!hz) return 0;
    const period = Math.round(sampleRate / hz);
    const start = t * frameShift(sampleRate) - ((window.length + period) >> 1);
    readWindowed(samples, start, window, frame);
    fft.forward(frame, early);
    readWindowed(samples, start + period, window, frame);
    fft.forward(frame, late);
    for (let bin = 1, re = 2, im = 3; bin < real.length; bin++, re += 2, im += 2) {
      real[bin] = real[bin - 1] + late[re] * early[re] + late[im] * early[im];
      imaginary[bin] = imaginary[bin - 1] + late[im] * early[re] - late[re] * early[im];
      earlyPower[bin] = earlyPower[bin - 1] + early[re] ** 2 + early[im] ** 2;
      latePower[bin] = latePower[bin - 1] + late[re] ** 2 + late[im] ** 2;
    }

    let boundary = 0;
    for (let step = 0, evidence = 0, mostEvidence = 0; step < steps; step++) {
      const first = Math.min(Math.max(step - 1, 0), steps - BAND_STEPS);
      const low = Math.floor((first * fft.size) / 2 / steps);
      const high = Math.floor(((first + BAND_STEPS) * fft.size) / 2 / steps);
      const product = (real[high] - real[low]) ** 2 + (imaginary[high] - imaginary[low]) ** 2;
      const powers = (earlyPower[high] - earlyPower[low]) * (latePower[high] - latePower[low]);
      evidence += Math.sqrt(product / powers) - 0.5;
      if (evidence > mostEvidence) {
        mostEvidence = evidence;
        boundary = (sampleRate * (step + 1)) / 2 / steps;
      }
    }
    return Math.max(boundary, 1000);
  });

  return raw.map((hz, t) => {
    const before = raw[t - 1] || hz;
    const after = raw[t + 1] || hz;
    return hz && Math.min(Math.max(hz, Math.min(before, after)), Math.max(before, after));
  });
}

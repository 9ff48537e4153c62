import { amplify, signalLevel } from '../dsp/index.js';

/** A channel with less than this share of the loudest one's power (−30 dB) is an unused input. */
const SILENT_POWER = 1e-3;

/** Below this correlation with the loudest channel, a channel is wired in reverse. */
const INVERTED_CORRELATION = -0.5;

interface Channel {
  samples: Float32Array;
  mean: number;
  /** Without the offset. */
  power: number;
}

function measure(samples: Float32Array): Channel {
  const { mean, rms } = signalLevel(samples);
  return { samples, mean, power: Math.max(0, rms ** 2 - mean ** 2) };
}

function correlation(first: Channel, second: Channel): number {
  const [a, b] = [first.samples, second.samples];
  let products = 0;
  for (let i = 0; i < a.length; i++) products += a[i] * b[i];
  return (products / a.length - first.mean * second.mean) / Math.sqrt(first.power * second.power);
}

/** The mean of the channels, less silent ones, which would lower the level, and with inverted ones turned back. */
export function mixToMono(channels: readonly Float32Array[]): Float32Array {
  if (channels.length === 1) return channels[0];
  const [loudest, ...others] = channels.map(measure).sort((a, b) => b.power - a.power);
  const live = others.filter(({ power }) => power >= SILENT_POWER * loudest.power);
  const share = 1 / (1 + live.length);
  const mono = amplify(loudest.samples, share);
  for (const channel of live) {
    const { samples } = channel;
    const gain = correlation(channel, loudest) < INVERTED_CORRELATION ? -share : share;
    for (let i = 0; i < mono.length; i++) mono[i] += gain * samples[i];
  }
  return mono;
}

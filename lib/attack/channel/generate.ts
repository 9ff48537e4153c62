import { biquadFilter, gaussianNoise, type Biquad } from '../../dsp/index.js';
import { SPEECH_RATE } from '../../runtime/arrays.js';
import { deriveSeed, Random } from '../../runtime/random.js';
import { atLevel } from '../level.js';
import { highPass, lowPass, lowShelf, resonance } from './filters.js';

// 64 ms, by which time the slowest filter here has died away.
const DEVICE_TAPS = 1024;

function logUniform(random: Random, low: number, high: number): number {
  return low * (high / low) ** random.uniform();
}

function resonances(random: Random, count: number, maxGainDb: number): Biquad[] {
  return Array.from({ length: count }, () =>
    resonance(logUniform(random, 300, 7000), logUniform(random, 0.7, 4), random.uniform(-maxGainDb, maxGainDb)),
  );
}

function responseOf(sections: Biquad[]): Float32Array {
  const impulse = new Float32Array(DEVICE_TAPS);
  impulse[0] = 1;
  return biquadFilter(impulse, sections);
}

/** The impulse response, at 16 kHz, of anything from a bookshelf loudspeaker to a phone's. */
export function generateLoudspeaker(seed: number): Float32Array {
  const random = new Random(deriveSeed(seed, 'loudspeaker'));
  return responseOf([
    highPass(logUniform(random, 80, 600), random.uniform(0.6, 1.4)),
    lowPass(random.uniform(5000, 7800)),
    ...resonances(random, 6, 8),
  ]);
}

/** The impulse response, at 16 kHz, of a consumer microphone. */
export function generateMicrophone(seed: number): Float32Array {
  const random = new Random(deriveSeed(seed, 'microphone'));
  return responseOf([
    highPass(logUniform(random, 50, 250)),
    lowPass(random.uniform(6000, 7800)),
    ...resonances(random, 3, 5),
  ]);
}

/** The impulse response, at 16 kHz, of a small room heard from nearby: the direct sound, then a decaying diffuse tail. */
export function generateRoom(seed: number): Float32Array {
  const random = new Random(deriveSeed(seed, 'room'));
  const reverberationSeconds = random.uniform(0.1, 0.5);
  const directToReverberantDb = random.uniform(3, 18);
  const firstReflection = Math.round(random.uniform(0.001, 0.006) * SPEECH_RATE);

  const length = Math.round(reverberationSeconds * SPEECH_RATE);
  const tail = biquadFilter(gaussianNoise(length, deriveSeed(seed, 'tail')), [lowPass(random.uniform(3000, 7500))]);
  tail.fill(0, 0, firstReflection);
  const decay = 10 ** (-60 / 20 / length);
  for (let i = 0, envelope = 1; i < length; i++, envelope *= decay) tail[i] *= envelope;

  const response = atLevel(tail, 10 ** (-directToReverberantDb / 20) / Math.sqrt(length));
  response[0] = 1;
  return response;
}

/** Steady background noise at 16 kHz, from a hiss to a rumble, with the given root mean square. */
export function generateNoise(length: number, seed: number, rms: number): Float32Array {
  const random = new Random(deriveSeed(seed, 'noise'));
  const colour = lowShelf(logUniform(random, 100, 600), random.uniform(0, 25));
  return atLevel(biquadFilter(gaussianNoise(length, seed), [colour]), rms);
}

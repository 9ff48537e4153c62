import { amplify, changeSpeed, convolve, signalLevel, softClip } from '../../dsp/index.js';
import { deriveSeed, Random } from '../../runtime/random.js';
import { atLevel, withinFullScale } from '../level.js';
import { generateLoudspeaker, generateMicrophone, generateNoise, generateRoom } from './generate.js';

/** Impulse responses at 16 kHz. */
export interface ImpulseResponses {
  loudspeakers: Float32Array[];
  rooms: Float32Array[];
  microphones: Float32Array[];
}

/** The way from a player to a recorder. */
export interface Channel {
  /** The loudspeaker's distortion is tanh(drive · x), with the recording's peak at x = 1. 0 is none. */
  drive: number;
  /** The loudspeaker, room and microphone together. */
  response: Float32Array;
  /** The player's clock over the recorder's. */
  speed: number;
  signalToNoiseDb: number;
  noiseSeed: number;
}

const MAX_CLOCK_DRIFT = 100e-6;

/**
 * A generated channel, or one of each kind of measured response. Those get no made-up distortion or noise, which would
 * bury what little treble a real loudspeaker passes, and make the attack look weaker than it is.
 */
export function drawChannel(seed: number, measured?: ImpulseResponses): Channel {
  const random = new Random(deriveSeed(seed, 'channel'));
  const stages = measured
    ? [measured.loudspeakers, measured.rooms, measured.microphones].map((choices) => random.pick(choices))
    : [generateLoudspeaker(seed), generateRoom(seed), generateMicrophone(seed)];
  return {
    drive: measured ? 0 : random.uniform(0.2, 1.2),
    response: stages.reduce((before, stage) => convolve(before, stage)),
    speed: 1 + random.uniform(-MAX_CLOCK_DRIFT, MAX_CLOCK_DRIFT),
    signalToNoiseDb: measured ? Infinity : random.uniform(30, 45),
    noiseSeed: seed,
  };
}

/** Where the strongest sound arrives. */
function latencyOf(response: Float32Array): number {
  const { peak } = signalLevel(response);
  return response.findIndex((tap) => Math.abs(tap) >= peak);
}

/** Filters a recording, and keeps its timing, length and level. */
export function applyResponse(samples: Float32Array, response: Float32Array): Float32Array {
  const filtered = convolve(samples, response, { skip: latencyOf(response), length: samples.length });
  return atLevel(filtered, signalLevel(samples).rms);
}

/** Adds seeded background noise, `signalToNoiseDb` under the recording's level. */
export function addBackgroundNoise(samples: Float32Array, seed: number, signalToNoiseDb: number): Float32Array {
  const noisy = generateNoise(samples.length, seed, signalLevel(samples).rms * 10 ** (-signalToNoiseDb / 20));
  for (let i = 0; i < noisy.length; i++) noisy[i] += samples[i];
  return noisy;
}

/** What the recorder hears of 16 kHz samples: as long as them, in step with them, and as loud unless that would clip. */
export function playThrough(samples: Float32Array, channel: Channel): Float32Array {
  const { rms, peak } = signalLevel(samples);
  if (peak === 0) return samples.slice();
  const normalised = amplify(samples, 1 / peak);
  const played = channel.drive > 0 ? softClip(normalised, channel.drive) : normalised;
  const heard = changeSpeed(applyResponse(played, channel.response), channel.speed, samples.length);
  return withinFullScale(atLevel(addBackgroundNoise(heard, channel.noiseSeed, channel.signalToNoiseDb), rms));
}

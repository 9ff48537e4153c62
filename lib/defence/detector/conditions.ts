import { highPass, lowPass } from '../../attack/channel/filters.js';
import {
  addBackgroundNoise,
  applyResponse,
  generateLoudspeaker,
  generateMicrophone,
  generateRoom,
} from '../../attack/index.js';
import { biquadFilter } from '../../dsp/index.js';
import type { Random } from '../../runtime/random.js';

/** 16 kHz samples through a random generated device, at times with noise, and in a room with the given chance. */
export function throughDevice(samples: Float32Array, random: Random, roomChance: number): Float32Array {
  const seed = random.integer(2 ** 32);
  const inRoom = random.uniform() < roomChance ? applyResponse(samples, generateRoom(seed)) : samples;
  const heard = random.pick([
    () => applyResponse(inRoom, generateMicrophone(seed)),
    () => applyResponse(inRoom, generateLoudspeaker(seed)),
    // A telephone line.
    () => biquadFilter(inRoom, [highPass(random.uniform(150, 350)), highPass(200), lowPass(3400), lowPass(3600)]),
  ])();
  return random.uniform() < 0.6 ? addBackgroundNoise(heard, seed, random.uniform(12, 40)) : heard;
}

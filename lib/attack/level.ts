import { amplify, signalLevel } from '../dsp/index.js';
import { release } from '../runtime/memory.js';

// Just under full scale, where 16-bit samples end.
const MAX_PEAK = 0.99;

/** Turns the level down if, and only as far as, a file would clip. Use only the result: `samples` may be freed. */
export function withinFullScale(samples: Float32Array): Float32Array {
  const { peak } = signalLevel(samples);
  if (peak <= MAX_PEAK) return samples;
  const quieter = amplify(samples, MAX_PEAK / peak);
  release(samples);
  return quieter;
}

/** At the given root mean square. Silence stays silent. */
export function atLevel(samples: Float32Array, rms: number): Float32Array {
  const present = signalLevel(samples).rms;
  return present > 0 ? amplify(samples, rms / present) : samples;
}

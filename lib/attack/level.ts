import { amplify, signalLevel } from '../dsp/index.js';

// Just under full scale, where 16-bit samples end.
const MAX_PEAK = 0.99;

/** Turns the level down if, and only as far as, a file would clip. */
export function withinFullScale(samples: Float32Array): Float32Array {
  const { peak } = signalLevel(samples);
  return peak > MAX_PEAK ? amplify(samples, MAX_PEAK / peak) : samples;
}

/** At the given root mean square. Silence stays silent. */
export function atLevel(samples: Float32Array, rms: number): Float32Array {
  const present = signalLevel(samples).rms;
  return present > 0 ? amplify(samples, rms / present) : samples;
}

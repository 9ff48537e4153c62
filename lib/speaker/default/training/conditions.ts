import {
  convolve,
  frameEnergy,
  gaussianNoise,
  hnmAnalysis,
  hnmSynthesis,
  inverseRealFft,
  signalLevel,
} from '../../../dsp/index.js';
import { SPEECH_RATE } from '../../../runtime/arrays.js';
import { Random } from '../../../runtime/random.js';
import { asRow, mean } from '../vectors.js';

const FILTER_TAPS = 1024;
const NOISE_SAMPLES = 2 * SPEECH_RATE;
const VARIETY = 128;
const ROOM_SHARE = 0.3;
const PITCH_DEVIATION_OCTAVES = 2.2 / 12;

/** Gain in dB at a frequency in octaves over 1 Hz. */
type Curve = (octave: number) => number;

/** A linear-phase filter, delayed by half its taps. */
function filterOf(curves: readonly Curve[]): Float32Array {
  const spectrum = new Float32Array(FILTER_TAPS + 2);
  for (let bin = 1; bin <= FILTER_TAPS / 2; bin++) {
    const octave = Math.log2((bin * SPEECH_RATE) / FILTER_TAPS);
    spectrum[2 * bin] = (-1) ** bin * 10 ** (curves.reduce((sum, curve) => sum + curve(octave), 0) / 20);
  }
  return inverseRealFft(asRow(spectrum)).data;
}

/** Falls by 6 dB an octave for each order: above the corner, or below it if the order is negative. */
function rollOff(cornerHz: number, order: number): Curve {
  return (octave) => -10 * Math.log10(1 + 4 ** (order * (octave - Math.log2(cornerHz))));
}

function resonances(random: Random, count: number): Curve[] {
  return Array.from({ length: count }, () => {
    const [gainDb, centre, width] = [random.normal(0, 5), random.uniform(6.5, 13), random.uniform(0.07, 0.7)];
    return (octave) => gainDb * Math.exp(-0.5 * ((octave - centre) / width) ** 2);
  });
}

/** The direct sound, then a diffuse tail that falls 60 dB in `seconds`. */
function reverberation(random: Random, seconds: number, directToTailDb: number): Float32Array {
  const length = Math.ceil(seconds * SPEECH_RATE);
  const decay = Math.log(1000) / length;
  const level = 10 ** (-directToTailDb / 20) * Math.sqrt(2 * decay);
  const response = gaussianNoise(length, random.integer(2 ** 32), level).map((tap, i) => tap * Math.exp(-decay * i));
  response.fill(0, 0, 8 + random.integer(50))[0] = 1;
  return response;
}

function drawResponse(random: Random): Float32Array {
  const tilt = random.normal(0, 1.5);
  const microphone = filterOf([
    (octave) => tilt * (octave - 10),
    rollOff(2 ** random.uniform(5.3, 9), -1 - random.integer(3)),
    rollOff(random.uniform(3000, 12000), 1 + random.integer(5)),
    ...resonances(random, 7),
  ]);
  const housed = convolve(microphone, reverberation(random, random.uniform(0.01, 0.06), random.uniform(5, 25)));
  if (random.uniform() >= ROOM_SHARE) return housed;
  return convolve(housed, reverberation(random, random.uniform(0.15, 0.6), random.uniform(0, 15)));
}

/** From a hiss to a rumble, with a root mean square of 1. */
function drawNoise(random: Random): Float32Array {
  const [slope, knee] = [random.uniform(-9, 0), random.uniform(5, 8)];
  const colour = filterOf([(octave) => slope * Math.max(octave - knee, 0), ...resonances(random, 4)]);
  const white = gaussianNoise(NOISE_SAMPLES + FILTER_TAPS, random.integer(2 ** 32));
  const noise = convolve(white, colour, { skip: FILTER_TAPS, length: NOISE_SAMPLES });
  const { rms } = signalLevel(noise);
  return noise.map((sample) => sample / rms);
}

/** The root mean square of the frames within 25 dB of the loudest. */
function speechLevel(samples: Float32Array): number {
  const energy = frameEnergy({ samples, sampleRate: SPEECH_RATE });
  const peak = Math.max(...energy);
  return Math.sqrt(mean(energy.filter((level) => level >= peak - 25).map((level) => 10 ** (level / 10))));
}

/**
 * Gives a 16 kHz recording as another microphone would have heard it, with other noise and at times in a room. `place`
 * chooses all that, and `moment` the stretch of the noise.
 */
export type Degrade = (samples: Float32Array, place: Random, moment?: Random) => Float32Array;

export function generateConditions(seed: number, lowestSnrDb = 12, highestSnrDb = 42): Degrade {
  const maker = new Random(seed);
  const responses = Array.from({ length: VARIETY }, () => drawResponse(maker));
  const noises = Array.from({ length: VARIETY }, () => drawNoise(maker));
  return (samples, place, moment = place) => {
    const heard = convolve(samples, place.pick(responses), { skip: FILTER_TAPS / 2, length: samples.length });
    const level = speechLevel(heard) * 10 ** (-place.uniform(lowestSnrDb, highestSnrDb) / 20);
    const [noise, offset] = [place.pick(noises), moment.integer(NOISE_SAMPLES)];
    for (let i = 0; i < heard.length; i++) heard[i] += level * noise[(offset + i) % NOISE_SAMPLES];
    return heard;
  };
}

/** A 16 kHz recording, vocoded at a higher or lower pitch, as a voice is on another day or in another mood. */
export function atOtherPitch(samples: Float32Array, random: Random): Float32Array {
  const frames = hnmAnalysis({ samples, sampleRate: SPEECH_RATE });
  const ratio = 2 ** random.normal(0, PITCH_DEVIATION_OCTAVES);
  const [audio] = hnmSynthesis([{ ...frames, f0: frames.f0.map((hz) => ratio * hz) }], {
    seeds: [random.integer(2 ** 32)],
  });
  return audio.samples;
}

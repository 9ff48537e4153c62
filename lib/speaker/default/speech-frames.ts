import type { BandActivity } from './kernels.js';

const RANGE_DB = 30;
const OVER_NOISE_DB = 5;
/** Sounds with more than this many frames between them are judged apart. */
const PAUSE_FRAMES = 15;
/** A sound with less than this share of the main one's weight is a click, a breath or someone far away. */
const STRAY_SHARE = 0.08;

interface Sound {
  frames: number[];
  /** The sum of its frames' dB over the threshold. */
  weight: number;
}

function soundsOver(threshold: number, { energy, overNoise }: BandActivity): Sound[] {
  const sounds: Sound[] = [];
  for (let frame = 0, last = -Infinity; frame < energy.length; frame++) {
    if (energy[frame] <= threshold || overNoise[frame] <= OVER_NOISE_DB) continue;
    if (frame - last > PAUSE_FRAMES) sounds.push({ frames: [], weight: 0 });
    const sound = sounds[sounds.length - 1];
    sound.frames.push(frame);
    sound.weight += energy[frame] - threshold;
    last = frame;
  }
  return sounds;
}

/** The highest level that lasts 60 ms, which a click cannot set. */
function sustainedPeak(energy: Float32Array): number {
  let peak = -Infinity;
  for (let frame = 6; frame < energy.length; frame++) {
    peak = Math.max(peak, Math.min(energy[frame - 6], energy[frame - 3], energy[frame]));
  }
  return peak;
}

/** The frames of speech, in order. */
export function speechFrames(activity: BandActivity): Int32Array {
  const sounds = soundsOver(sustainedPeak(activity.energy) - RANGE_DB, activity);
  const heaviest = Math.max(...sounds.map(({ weight }) => weight));
  const frames = ([] as number[]).concat(
    ...sounds.filter(({ weight }) => weight >= STRAY_SHARE * heaviest).map((sound) => sound.frames),
  );
  return new Int32Array(frames);
}

import { resample } from '../../dsp/index.js';
import { SPEECH_RATE, TELEPHONE_RATE, type Waveform } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { bandActivity } from './kernels.js';
import { BAND_COUNTS, contextsOf, filterbanks, harmonicsOf, type Features, type Speech } from './front-end.js';
import { isVoiced, signalProblem, speechProblem, unusable, type Unusable } from './quality.js';
import { speechFrames } from './speech-frames.js';
import { mean } from './vectors.js';

const MIN_WIDE_RATE = 14000;
/** Bands around 3 kHz, and around 4.8 kHz, which no telephone passes. */
const PASSED_BANDS = [15, 21] as const;
const STOPPED_BANDS = [28, 34] as const;
/** No voice falls this far from the first to the second. */
const CLIFF_DB = 27;

function withoutPadding({ samples, sampleRate }: Waveform): Waveform {
  let [start, end] = [0, samples.length];
  while (start < end && samples[start] === 0) start++;
  while (start < end && samples[end - 1] === 0) end--;
  return { samples: samples.subarray(start, end), sampleRate };
}

function isUpsampled(features: Speech): boolean {
  const { spectrum } = contextsOf(features, 'envelope', 'wide', { floor: 0, keptMean: 0 });
  return mean(spectrum, ...PASSED_BANDS) - mean(spectrum, ...STOPPED_BANDS) > (CLIFF_DB / 10) * Math.LN10;
}

export interface Analysis {
  features: Features;
  /** A copy of the recording at 8 kHz, which the defences read too. */
  telephone: Waveform;
}

export function analyseSpeech(recording: Waveform): Analysis | Unusable {
  const audio = withoutPadding(recording);
  const early = signalProblem(audio);
  if (early) return unusable(early);

  const wide = resample(audio, SPEECH_RATE);
  const bands = filterbanks(wide.samples);
  // The telephone band alone finds the speech, so that both sides of any comparison have the same frames.
  const found = { bands, speech: speechFrames(bandActivity(bands.mel, BAND_COUNTS.mel.narrow)) };
  const late = speechProblem(audio, found);
  if (late) return unusable(late);
  const telephone = resample(wide, TELEPHONE_RATE);
  if (wide.samples !== audio.samples) release(wide);
  const { bends, periodicities } = harmonicsOf(telephone.samples, found);
  if (!isVoiced(periodicities)) return unusable('noise');
  const isNarrow = audio.sampleRate < MIN_WIDE_RATE || isUpsampled(found);
  return { features: { ...found, bends, bandwidth: isNarrow ? 'narrow' : 'wide' }, telephone };
}

/** Features of a recording at any sample rate, or why it must be neither accepted nor enrolled. */
export function extractFeatures(recording: Waveform): Features | Unusable {
  const analysis = analyseSpeech(recording);
  if ('problem' in analysis) return analysis;
  release(analysis.telephone);
  return analysis.features;
}

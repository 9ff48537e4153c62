import { nativeRoutine } from '../../runtime/addon.js';
import { SPEECH_RATE, type Matrix, type Waveform } from '../../runtime/arrays.js';
import { DEFAULT_ALPHA, type VocoderFrames } from './frames.js';

export interface FilterOptions {
  /** The all-pass constant of the analysis. Default 0.42. */
  alpha?: number;
}

export interface SynthesisOptions extends FilterOptions {
  /** That of the analysis. Default 16000. */
  sampleRate?: number;
  /** One an utterance, for its noise. Default 0 for each. */
  seeds?: readonly number[];
}

type Synthesis = (
  utterances: readonly VocoderFrames[],
  sampleRate: number,
  alpha: number,
  seeds?: readonly number[],
) => Waveform[];
type Filter = (recordings: readonly Waveform[], melCepstra: readonly Matrix[], alpha: number) => Waveform[];

const native = {
  mlsaSynthesis: nativeRoutine<Synthesis>('mlsaSynthesis'),
  hnmSynthesis: nativeRoutine<Synthesis>('hnmSynthesis'),
  mlsaFilter: nativeRoutine<Filter>('mlsaFilter'),
};

/** Pulses and noise through the MLSA filter. Each result has `sampleCount` samples, in step with the analysed audio. */
export function mlsaSynthesis(utterances: readonly VocoderFrames[], options?: SynthesisOptions): Waveform[] {
  const { sampleRate = SPEECH_RATE, alpha = DEFAULT_ALPHA, seeds } = { ...options };
  return native.mlsaSynthesis(utterances, sampleRate, alpha, seeds);
}

/** As `mlsaSynthesis`, but with harmonics up to each frame's `maxVoicedFrequency` and noise above it. */
export function hnmSynthesis(utterances: readonly VocoderFrames[], options?: SynthesisOptions): Waveform[] {
  const { sampleRate = SPEECH_RATE, alpha = DEFAULT_ALPHA, seeds } = { ...options };
  return native.hnmSynthesis(utterances, sampleRate, alpha, seeds);
}

/** Adds `melCepstra[i]` (a row every 5 ms) to the log spectrum of `recordings[i]`. Zeros change nothing. */
export function mlsaFilter(
  recordings: readonly Waveform[],
  melCepstra: readonly Matrix[],
  options?: FilterOptions,
): Waveform[] {
  const { alpha = DEFAULT_ALPHA } = { ...options };
  return native.mlsaFilter(recordings, melCepstra, alpha);
}

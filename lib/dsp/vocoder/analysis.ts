import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix, Waveform } from '../../runtime/arrays.js';
import { DEFAULT_ALPHA, type VocoderFrames } from './frames.js';

export interface MelCepstrumOptions {
  /** Default 30. A frame has `order + 1` coefficients. */
  order?: number;
  /** The all-pass constant. Default 0.42, which suits 16 kHz. */
  alpha?: number;
}

export interface PitchOptions {
  /** In Hz. Default 60. */
  minF0?: number;
  /** In Hz. Default 400. */
  maxF0?: number;
}

const native = {
  melCepstrum: nativeRoutine<(audio: Waveform, order: number, alpha: number) => Matrix>('melCepstrum'),
  pitch: nativeRoutine<(audio: Waveform, minF0: number, maxF0: number) => Float32Array>('pitch'),
  maxVoicedFrequency: nativeRoutine<(audio: Waveform, f0: Float32Array) => Float32Array>('maxVoicedFrequency'),
};

/** frames × (order + 1), from 25 ms Blackman windows 5 ms apart. As in SPTK, c0 is that of samples scaled to ±32768. */
export function melCepstrum(audio: Waveform, options?: MelCepstrumOptions): Matrix {
  const { order = 30, alpha = DEFAULT_ALPHA } = { ...options };
  return native.melCepstrum(audio, order, alpha);
}

/** The fundamental frequency in Hz every 5 ms, by RAPT; 0 where unvoiced. */
export function pitch(audio: Waveform, options?: PitchOptions): Float32Array {
  const { minF0 = 60, maxF0 = 400 } = { ...options };
  return native.pitch(audio, minF0, maxF0);
}

/** For each frame of `f0`, the frequency in Hz above which the sound is noise; 0 where unvoiced. */
export function maxVoicedFrequency(audio: Waveform, f0: Float32Array): Float32Array {
  return native.maxVoicedFrequency(audio, f0);
}

/** What `mlsaSynthesis` needs. */
export function mlsaAnalysis(audio: Waveform, options: MelCepstrumOptions & PitchOptions = {}): VocoderFrames {
  return { melCepstrum: melCepstrum(audio, options), f0: pitch(audio, options), sampleCount: audio.samples.length };
}

/** What `hnmSynthesis` needs. It serves `mlsaSynthesis` too. */
export function hnmAnalysis(audio: Waveform, options: MelCepstrumOptions & PitchOptions = {}): Required<VocoderFrames> {
  const frames = mlsaAnalysis(audio, options);
  return { ...frames, maxVoicedFrequency: maxVoicedFrequency(audio, frames.f0) };
}

import type { VocoderFrames as VocoderStreams } from '../dsp/vocoder/index.js';
import type { Matrix, Waveform } from '../runtime/arrays.js';

export type VocoderName = 'mlsa' | 'hnm';

/** A recording as `analyse` describes it, in frames 5 ms apart. */
export interface VocoderFrames extends VocoderStreams {
  /** A flag for each frame. Only speech is aligned, trained on and measured. */
  speech: Uint8Array;
}

/** Pairs of frame numbers. */
export interface Alignment {
  source: Int32Array;
  target: Int32Array;
}

/** Two speakers saying the same phrase. */
export interface ParallelUtterance {
  source: VocoderFrames;
  target: VocoderFrames;
  alignment: Alignment;
}

/** Recordings of one speaker, at 16 kHz. An attack asks only for the form that it needs. */
export interface Batch {
  /** One a recording. Its spoof depends on this seed, never on the rest of the batch. */
  seeds: number[];
  audio(): Promise<Waveform[]>;
  frames(): Promise<VocoderFrames[]>;
  /** What the attack's `survey` gave for each recording, if it was run ahead. */
  surveys?: Int32Array[];
}

export interface Spoof {
  /** As long as the original and in step with it, so that the original's VAD decisions still apply. */
  audio: Waveform;
  /** The converted mel-cepstra, frame for frame with the original's, for measuring MCD. */
  melCepstrum?: Matrix;
}

export type Spoofer = (batch: Batch) => Promise<Spoof[]>;

/** Presents the target's own recordings. */
export interface PlaybackAttack {
  kind: 'playback';
  spoof: Spoofer;
}

/** Presents an impostor's recordings, changed to sound like the target. */
export interface ConversionAttack {
  kind: 'conversion';
  /** Work that depends on the impostor's training utterances but not on the target, so that a study does it once. */
  survey?: (training: VocoderFrames[], recordings: VocoderFrames[]) => Int32Array[];
  /** One training serves both directions: `forward` turns source into target. */
  prepare(parallel: ParallelUtterance[], seed: number): { forward: Spoofer; backward: Spoofer };
}

export type Attack = PlaybackAttack | ConversionAttack;

export interface AttackSettings {
  vocoder: VocoderName;
  /** Shrinks JD-GMM's covariances toward the pooled one. Otherwise, plain maximum likelihood. */
  shrinkCovariances: boolean;
  /** A folder of loudspeakers/, rooms/ and microphones/. Without it, replay uses the built-in model. */
  impulseResponses?: string;
}

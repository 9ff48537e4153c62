import { speechFeatures } from '../../dsp/signal/index.js';
import type { Matrix, Waveform } from '../../runtime/arrays.js';

// A tenth of a second. Over less, normalising the mean and variance leaves nothing of the speaker.
const MIN_SPEECH_FRAMES = 10;

export interface FrontEndSettings {
  cepstra: number;
  filters: number;
  rasta: boolean;
  /** Attack audio takes the VAD decisions of the recording that it was made from, as in wu2016. */
  reuseSpeechDecisions: boolean;
}

export interface Cepstra {
  /** Speech frames × (3 × cepstra): MFCC, Δ and ΔΔ, with zero mean and unit variance. */
  features: Matrix;
  /** The VAD's decision for every frame. */
  speech: Uint8Array;
}

/** The papers' front end. It gives `undefined` for a recording with no speech. */
export function paperFrontEnd({
  reuseSpeechDecisions,
  ...options
}: FrontEndSettings): (audio: Waveform, original?: Cepstra) => Cepstra | undefined {
  return (audio, original) => {
    const cepstra = speechFeatures(audio, options, reuseSpeechDecisions ? original?.speech : undefined);
    return cepstra.features.rows >= MIN_SPEECH_FRAMES ? cepstra : undefined;
  };
}

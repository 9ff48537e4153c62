import { alignFrames, analyse, type Batch, type VocoderFrames, type VocoderName } from '../../lib/attack/index.js';
import { synthesiseUtterance } from '../../lib/corpus/synthetic/utterance.js';
import type { Waveform } from '../../lib/runtime/arrays.js';

/** Synthetic speech. Bob is male and Alice is female. */
export const say = (speaker: 'alice' | 'bob', phrase: string, seconds = 1.5) =>
  synthesiseUtterance({ speaker, gender: speaker === 'bob' ? 'm' : 'f', phrase, session: '1', seconds });

export const silence: Waveform = { samples: new Float32Array(16000), sampleRate: 16000 };

export function parallelOf(source: VocoderFrames, target: VocoderFrames) {
  return { source, target, alignment: alignFrames(source, target) };
}

export function batchOf(audio: Waveform[], vocoder: VocoderName = 'mlsa', seeds = audio.map((_, i) => i)): Batch {
  return { seeds, audio: async () => audio, frames: async () => audio.map((one) => analyse(one, vocoder)) };
}

/** Frames written by hand: `rows` are mel-cepstra, and all are unvoiced speech unless stated. */
export function framesOf(rows: number[][], { speech = rows.map(() => 1), f0 = rows.map(() => 0) } = {}): VocoderFrames {
  return {
    melCepstrum: { data: Float32Array.from(rows.flat()), rows: rows.length, cols: rows[0].length },
    f0: Float32Array.from(f0),
    speech: Uint8Array.from(speech),
    sampleCount: 80 * rows.length,
  };
}

import {
  detectSpeech,
  hnmAnalysis,
  hnmSynthesis,
  mlsaAnalysis,
  mlsaSynthesis,
  type VocoderFrames as VocoderStreams,
} from '../dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../runtime/arrays.js';
import { invalidArgument } from '../runtime/error.js';
import type { VocoderFrames, VocoderName } from './attack.js';
import { withinFullScale } from './level.js';

interface Vocoder {
  analysis(audio: Waveform): VocoderStreams;
  synthesis(utterances: readonly VocoderStreams[], options: { seeds: readonly number[] }): Waveform[];
}

const VOCODERS: Record<VocoderName, Vocoder> = {
  mlsa: { analysis: mlsaAnalysis, synthesis: mlsaSynthesis },
  hnm: { analysis: hnmAnalysis, synthesis: hnmSynthesis },
};

export const vocoderNames = Object.keys(VOCODERS) as VocoderName[];

function vocoderNamed(name: VocoderName): Vocoder {
  if (!vocoderNames.includes(name)) throw invalidArgument(vocoderNames.join(' or '), 'vocoder', name);
  return VOCODERS[name];
}

function speechFlags(audio: Waveform, frameCount: number): Uint8Array {
  // The detector's frame i is centred on 10i + 12.5 ms, between the vocoder's frames 2i + 2 and 2i + 3.
  const detected = detectSpeech(audio, { frameLengthMs: 25, frameShiftMs: 10 });
  const flags = new Uint8Array(frameCount);
  for (let i = 0; i < detected.length; i++) flags[2 * i + 2] = flags[2 * i + 3] = detected[i];
  return flags;
}

export function analyse(audio: Waveform, vocoder: VocoderName): VocoderFrames {
  if (audio.sampleRate !== SPEECH_RATE) throw invalidArgument(`${SPEECH_RATE}`, 'sampleRate', audio.sampleRate);
  const streams = vocoderNamed(vocoder).analysis(audio);
  return { ...streams, speech: speechFlags(audio, streams.f0.length) };
}

/** One seed an utterance, for its noise. */
export function synthesise(
  utterances: readonly VocoderFrames[],
  vocoder: VocoderName,
  seeds: readonly number[],
): Waveform[] {
  return vocoderNamed(vocoder)
    .synthesis(utterances, { seeds })
    .map(({ samples, sampleRate }) => ({ samples: withinFullScale(samples), sampleRate }));
}

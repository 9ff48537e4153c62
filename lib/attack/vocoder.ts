import { hnmAnalysis, hnmSynthesis, mlsaAnalysis, mlsaSynthesis } from '../dsp/vocoder/index.js';
import { SPEECH_RATE, type Waveform } from '../runtime/arrays.js';
import { invalidArgument } from '../runtime/error.js';
import type { VocoderFrames, VocoderName } from './attack.js';
import { withinFullScale } from './level.js';

interface Vocoder {
  analysis(audio: Waveform): VocoderFrames;
  synthesis(utterances: readonly VocoderFrames[], options: { seeds: readonly number[] }): Waveform[];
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

export function analyse(audio: Waveform, vocoder: VocoderName): VocoderFrames {
  if (audio.sampleRate !== SPEECH_RATE) throw invalidArgument(`${SPEECH_RATE}`, 'sampleRate', audio.sampleRate);
  return vocoderNamed(vocoder).analysis(audio);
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

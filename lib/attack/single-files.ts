import { loadSpeech, type AudioInput } from '../audio/index.js';
import type { Waveform } from '../runtime/arrays.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';
import { alignFrames, checkAlignable } from './alignment.js';
import type { ConversionAttack, ParallelUtterance, VocoderFrames, VocoderName } from './attack.js';
import { attackKinds, createAttack } from './attacks.js';
import { replayer } from './replay.js';
import { analyse } from './vocoder.js';

export interface ReplayOptions {
  /** Chooses the loudspeaker, room and microphone. Default 0. */
  seed?: number;
  /** A folder of loudspeakers/, rooms/ and microphones/. Without it, they are generated. */
  impulseResponses?: string;
}

/** The two speakers, saying the same words. */
export interface ParallelRecording {
  source: AudioInput;
  target: AudioInput;
}

export interface ConversionOptions {
  /** The name of a conversion attack. Default 'mlpg-gv'. */
  method?: string;
  /** Default 'hnm'. */
  vocoder?: VocoderName;
  /** Default 0. */
  seed?: number;
}

/** Turns a recording of the source speaker into the target's voice, at 16 kHz. */
export type Converter = (recording: AudioInput) => Promise<Waveform>;

export const CONVERSION_DEFAULTS: Readonly<Required<ConversionOptions>> = {
  method: 'mlpg-gv',
  vocoder: 'hnm',
  seed: 0,
};

export const conversionMethods = Object.keys(attackKinds).filter((name) => attackKinds[name] === 'conversion');

/** The recording, at 16 kHz, after a simulated loudspeaker, room and microphone. */
export async function replayRecording(recording: AudioInput, options: ReplayOptions = {}): Promise<Waveform> {
  const replay = await replayer(options.impulseResponses);
  return replay(await loadSpeech(recording), options.seed ?? 0);
}

const nameOf = (recording: AudioInput, role: string): string => ('path' in recording ? recording.path : role);

function analyseSpeech(audio: Waveform, vocoder: VocoderName, name: string): VocoderFrames {
  const frames = analyse(audio, vocoder);
  if (!frames.speech.includes(1)) throw new VoxproofError('UNUSABLE_SPEECH', `There is no speech in ${name}`);
  return frames;
}

async function trainingFrames(recording: AudioInput, vocoder: VocoderName, role: string): Promise<VocoderFrames> {
  const audio = await loadSpeech(recording);
  const name = nameOf(recording, role);
  checkAlignable(audio, name);
  return analyseSpeech(audio, vocoder, name);
}

/** Learns to turn one voice into another. The work runs on the calling thread. */
export async function trainConversion(
  recordings: readonly ParallelRecording[],
  options: ConversionOptions = {},
): Promise<Converter> {
  const {
    method = CONVERSION_DEFAULTS.method,
    vocoder = CONVERSION_DEFAULTS.vocoder,
    seed = CONVERSION_DEFAULTS.seed,
  } = options;
  if (!conversionMethods.includes(method)) {
    throw invalidArgument(`one of ${conversionMethods.join(', ')}`, 'method', method);
  }
  if (!(recordings?.length > 0)) throw invalidArgument('one or more { source, target }', 'recordings', recordings);

  const parallel: ParallelUtterance[] = [];
  for (const [i, pair] of recordings.entries()) {
    const source = await trainingFrames(pair?.source, vocoder, `source recording ${i + 1}`);
    const target = await trainingFrames(pair?.target, vocoder, `target recording ${i + 1}`);
    parallel.push({ source, target, alignment: alignFrames(source, target) });
  }
  const attack = (await createAttack(method, { vocoder, shrinkCovariances: true })) as ConversionAttack;
  const { forward } = attack.prepare(parallel, seed);
  return async (recording) => {
    const audio = await loadSpeech(recording);
    const frames = analyseSpeech(audio, vocoder, nameOf(recording, 'the recording to convert'));
    const [spoof] = await forward({
      seeds: [seed],
      audio: () => Promise.resolve([audio]),
      frames: () => Promise.resolve([frames]),
    });
    return spoof.audio;
  };
}

// Genuine and spoofed clips of real speech, for training the detector and for measuring it.
import {
  alignFrames,
  analyse,
  createAttack,
  synthesise,
  type Batch,
  type ConversionAttack,
  type VocoderName,
} from '../../lib/attack/index.js';
import type { Waveform } from '../../lib/runtime/arrays.js';
import type { Random } from '../../lib/runtime/random.js';

export const VOCODERS: VocoderName[] = ['mlsa', 'hnm'];
export const RESYNTHESISING = ['jd-gmm', 'unit-selection', 'mlpg-gv'];

export interface Clip {
  audio: Waveform;
  speaker: string;
  /** 'genuine', 'vocoded', 'morphed' or a conversion method. */
  method: string;
  vocoder?: VocoderName;
}

export interface Voice {
  speaker: string;
  /** Any two voices of a corpus say the same things here, in the same order. */
  parallel: Waveform[];
  clips: Waveform[];
}

// The harmonic-plus-noise analysis holds all that MLSA needs too.
const analysed = new WeakMap<Waveform, ReturnType<typeof analyse>>();
export function framesOf(audio: Waveform): ReturnType<typeof analyse> {
  if (!analysed.has(audio)) analysed.set(audio, analyse(audio, 'hnm'));
  return analysed.get(audio)!;
}

const seedsFor = (clips: Waveform[], random: Random): number[] => clips.map(() => random.integer(2 ** 32));

export function vocode(speaker: string, clips: Waveform[], vocoder: VocoderName, random: Random): Clip[] {
  const made = synthesise(clips.map(framesOf), vocoder, seedsFor(clips, random));
  return made.map((audio) => ({ audio, speaker, method: 'vocoded', vocoder }));
}

/** `count` of each voice's clips, converted to the other. */
export async function convert(
  [first, second]: Voice[],
  method: string,
  vocoder: VocoderName | undefined,
  count: number,
  random: Random,
): Promise<Clip[]> {
  const attack = (await createAttack(method, {
    vocoder: vocoder ?? 'hnm',
    shrinkCovariances: true,
  })) as ConversionAttack;
  const parallel = first.parallel.map((audio, i) => {
    const [source, target] = [framesOf(audio), framesOf(second.parallel[i])];
    return { source, target, alignment: alignFrames(source, target) };
  });
  const { forward, backward } = attack.prepare(parallel, random.integer(2 ** 32));
  const converted: Clip[] = [];
  for (const [{ speaker, clips }, spoofer] of [
    [first, forward],
    [second, backward],
  ] as const) {
    const chosen = random.sample(clips, count);
    const batch: Batch = {
      seeds: seedsFor(chosen, random),
      audio: async () => chosen,
      frames: async () => chosen.map(framesOf),
    };
    converted.push(...(await spoofer(batch)).map(({ audio }) => ({ audio, speaker, method, vocoder })));
  }
  return converted;
}

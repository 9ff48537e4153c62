// The detector's training data: only the background rows of words/, and english/ and sentences/.
import { join, parse } from 'node:path';
import { atLevel } from '../../lib/attack/level.js';
import { loadSpeech } from '../../lib/audio/index.js';
import { readManifest } from '../../lib/corpus/index.js';
import { listFiles } from '../../lib/corpus/list-files.js';
import { throughDevice } from '../../lib/defence/detector/conditions.js';
import { changeSpeed, signalLevel } from '../../lib/dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../../lib/runtime/arrays.js';
import { groupBy } from '../../lib/runtime/collections.js';
import { Random } from '../../lib/runtime/random.js';
import { throughOpus } from './opus.js';
import { convert, RESYNTHESISING, vocode, VOCODERS, type Clip, type Voice } from './spoofs.js';

export const CORPORA = ['words', 'english', 'sentences'];
const CLIP_SAMPLES = 0.7 * SPEECH_RATE;
const LEVEL = 0.05;
const OPUS = [
  [12, 'voip'],
  [16, 'audio'],
  [24, 'voip'],
  [32, 'audio'],
] as const;
const OPUS_SHARE = 0.2;

const speech = (samples: Float32Array): Waveform => ({ samples, sampleRate: SPEECH_RATE });
const rms = (samples: Float32Array): number => signalLevel(samples).rms;

/** Pieces about as long as a word, less those that are mostly pause. A single word gives its loudest stretch. */
function clipsOf({ samples }: Waveform, isWord: boolean): Waveform[] {
  const pieces: Float32Array[] = [];
  for (let start = 0; start === 0 || start + CLIP_SAMPLES <= samples.length; start += isWord ? 800 : CLIP_SAMPLES) {
    pieces.push(samples.subarray(start, start + CLIP_SAMPLES));
  }
  const floor = isWord ? Math.max(...pieces.map(rms)) : rms(samples) / 2;
  return pieces
    .filter((piece) => rms(piece) >= floor)
    .slice(0, isWord ? 1 : undefined)
    .map(speech);
}

async function listCorpus(data: string, corpus: string): Promise<{ path: string; speaker: string; phrase: string }[]> {
  if (corpus === 'words') {
    return (await readManifest(join(data, corpus, 'manifest.csv'))).rows.filter(({ role }) => role === 'background');
  }
  const files = (await listFiles(join(data, corpus))).filter((file) => file.endsWith('.flac')).sort();
  return files.map((file) => ({ path: join(data, corpus, file), speaker: parse(file).dir, phrase: parse(file).name }));
}

async function readVoices(data: string, corpus: string): Promise<Voice[]> {
  const speakers = [...groupBy(await listCorpus(data, corpus), ({ speaker }) => speaker)];
  const shared = [...new Set(speakers[0][1].map(({ phrase }) => phrase))]
    .filter((phrase) => speakers.every(([, rows]) => rows.some((row) => row.phrase === phrase)))
    .slice(0, corpus === 'words' ? 40 : 8);
  const voices: Voice[] = [];
  for (const [speaker, rows] of speakers) {
    const recordings = await Promise.all(rows.map(({ path }) => loadSpeech({ path })));
    voices.push({
      speaker,
      parallel: shared.map((phrase) => recordings[rows.findIndex((row) => row.phrase === phrase)]),
      clips: recordings.flatMap((recording) => clipsOf(recording, corpus === 'words')),
    });
  }
  return voices;
}

/** As a larger or smaller person might have said it, often somewhere else. */
function anotherVoice({ samples }: Waveform, random: Random): Waveform {
  const scaled = changeSpeed(samples, 2 ** random.uniform(-0.35, 0.45));
  return speech(random.uniform() < 0.6 ? throughDevice(scaled, random, 0.3) : scaled);
}

async function spoofCorpus(voices: Voice[], random: Random): Promise<Clip[]> {
  const clips = voices.flatMap(({ speaker, clips: own }) => {
    const sources = [...own, ...own.map((clip) => anotherVoice(clip, random))];
    const genuine = sources.map((audio) => ({ audio, speaker, method: 'genuine' }));
    return [...genuine, ...genuine, ...VOCODERS.flatMap((vocoder) => vocode(speaker, sources, vocoder, random))];
  });
  if (voices[0].parallel.length === 0) return clips;
  for (let i = 0; i < voices.length; i += 2) {
    const pair = voices.slice(i, i + 2);
    for (const method of RESYNTHESISING) {
      for (const vocoder of VOCODERS) clips.push(...(await convert(pair, method, vocoder, 30, random)));
    }
    clips.push(...(await convert(pair, 'differential', undefined, 140, random)));
  }
  return clips;
}

/** Every clip, genuine or not, has the same chances of a device, noise and Opus. */
export async function trainingClips(data: string, corpus: string): Promise<(Clip & { condition: string })[]> {
  const random = new Random(CORPORA.indexOf(corpus));
  const clips = (await spoofCorpus(await readVoices(data, corpus), random)).map((clip) => {
    const condition = random.uniform() < 0.4 ? 'device' : 'clean';
    const heard = condition === 'device' ? throughDevice(clip.audio.samples, random, 0.05) : clip.audio.samples;
    return { ...clip, condition, audio: speech(atLevel(heard, LEVEL)) };
  });
  const coded = random.sample(clips, Math.round(OPUS_SHARE * clips.length));
  OPUS.forEach(([kilobits, application], setting) => {
    const share = coded.filter((_, i) => i % OPUS.length === setting);
    throughOpus(
      share.map(({ audio }) => audio),
      kilobits,
      application,
    ).forEach((audio, i) => Object.assign(share[i], { audio, condition: `opus ${kilobits}` }));
  });
  return clips;
}

// The detector's training data: only the background rows of words/, and english/ and sentences/.
import { join, parse } from 'node:path';
import { atLevel } from '../../lib/attack/level.js';
import { loadSpeech } from '../../lib/audio/index.js';
import { readManifest } from '../../lib/corpus/index.js';
import { listFiles } from '../../lib/corpus/list-files.js';
import { throughDevice } from '../../lib/defence/detector/conditions.js';
import { changeSpeed, signalLevel } from '../../lib/dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../../lib/runtime/arrays.js';
import { groupBy, unique } from '../../lib/runtime/collections.js';
import { Random } from '../../lib/runtime/random.js';
import { denoised, mp3, narrowband, opus } from './codecs.js';
import { morph } from './morph.js';
import { convert, RESYNTHESISING, vocode, VOCODERS, type Clip, type Voice } from './spoofs.js';

export const CORPORA = ['words', 'english', 'sentences'];
const CLIP_SAMPLES = 0.7 * SPEECH_RATE;
export const LEVEL = 0.05;
const DEVICE_SHARE = 0.35;
const CODED_SHARE = 0.5;
/** Differential conversion is the hardest to learn, and each pair of speakers makes only one mapping. */
const DIFFERENTIAL_PARTNERS = 3;
const CODECS = Object.entries({
  'opus 12': opus(12, 'voip', 3),
  'opus 16': opus(16),
  'opus 16 voip': opus(16, 'voip', 3),
  'opus 24': opus(24, 'audio', 3),
  'opus 32': opus(32, 'voip', 3),
  mp3,
  denoised,
  narrowband,
});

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
  const voices: Voice[] = [];
  for (const [speaker, rows] of groupBy(await listCorpus(data, corpus), (row) => row.speaker)) {
    const recordings = await Promise.all(rows.map(({ path }) => loadSpeech({ path })));
    // Speakers of english/ say different things, which makes poor conversions. Those are spoofs all the same.
    const phrases = unique(rows.map(({ phrase }) => phrase))
      .sort()
      .slice(0, corpus === 'words' ? 40 : 8);
    voices.push({
      speaker,
      parallel: phrases.map((phrase) => recordings[rows.findIndex((row) => row.phrase === phrase)]),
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

/** Twice as many genuine clips as of each vocoder. Each speaker is converted to and from the next ones. */
async function spoofCorpus(recorded: Voice[], random: Random): Promise<Clip[]> {
  const voices = recorded.map((voice) => ({
    ...voice,
    clips: voice.clips.flatMap((clip) => [clip, anotherVoice(clip, random)]),
  }));
  const everyone = voices.flatMap((voice) => voice.clips);
  const clips: Clip[] = [];
  for (const [i, voice] of voices.entries()) {
    const { speaker, clips: own } = voice;
    // Twice each, to meet more codecs: a low bit rate hides much of what a vocoder does.
    for (const vocoder of [...VOCODERS, ...VOCODERS]) {
      clips.push(
        ...own.map((audio) => ({ audio, speaker, method: 'genuine' })),
        ...vocode(speaker, own, vocoder, random),
      );
    }
    clips.push(...morph(own, everyone, random).map((audio) => ({ audio, speaker, method: 'morphed' })));
    const pairWith = (step: number): Voice[] => [voice, voices[(i + step) % voices.length]];
    const [method, vocoder] = [RESYNTHESISING[i % RESYNTHESISING.length], VOCODERS[i % VOCODERS.length]];
    clips.push(...(await convert(pairWith(1), method, vocoder, Math.ceil(own.length / 6), random)));
    for (let step = 1; step <= DIFFERENTIAL_PARTNERS; step++) {
      clips.push(...(await convert(pairWith(step), 'differential', undefined, Math.ceil(own.length / 3), random)));
    }
  }
  return clips;
}

/** Every clip, genuine or not, has the same level, and the same chances of a device, noise and a codec. */
export async function trainingClips(data: string, corpus: string): Promise<(Clip & { condition: string })[]> {
  const random = new Random(CORPORA.indexOf(corpus));
  const clips = (await spoofCorpus(await readVoices(data, corpus), random)).map((clip) => {
    const condition = random.uniform() < DEVICE_SHARE ? 'device' : 'clean';
    const heard = condition === 'device' ? throughDevice(clip.audio.samples, random, 0.05) : clip.audio.samples;
    return { ...clip, condition, audio: speech(atLevel(heard, LEVEL)) };
  });
  const coded = random.sample(clips, Math.round(CODED_SHARE * clips.length));
  CODECS.forEach(([name, codec], turn) => {
    const share = coded.filter((_, i) => i % CODECS.length === turn);
    codec(share.map(({ audio }) => audio)).forEach((audio, i) => {
      Object.assign(share[i], { audio, condition: `${share[i].condition} ${name}` });
    });
  });
  return clips;
}

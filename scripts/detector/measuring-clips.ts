// What the detector is measured on: the speakers of words/ who are not background speakers.
import { join } from 'node:path';
import { atLevel } from '../../lib/attack/level.js';
import { loadSpeech } from '../../lib/audio/index.js';
import { readManifest, type ManifestRow } from '../../lib/corpus/index.js';
import type { Waveform } from '../../lib/runtime/arrays.js';
import { groupBy } from '../../lib/runtime/collections.js';
import { Random } from '../../lib/runtime/random.js';
import { narrowband, opus } from './codecs.js';
import { convert, RESYNTHESISING, vocode, VOCODERS, type Clip, type Voice } from './spoofs.js';
import { LEVEL } from './training-clips.js';

const CODECS = { '8 kHz': narrowband, 'Opus 16k': opus(16), 'Opus 24k': opus(24), 'Opus 32k': opus(32) };
export const CONDITIONS = ['as recorded', 'other device', ...Object.keys(CODECS)];
/** Clips a speaker: of each attack, and of genuine speech through each codec. */
const SPOOFS = 20;
const CODED = 40;

type MeasuringClip = Clip & { condition: string };

async function readVoices(manifest: string): Promise<Voice[]> {
  const rows = (await readManifest(manifest)).rows.filter(({ role }) => role !== 'background');
  const order = (row: ManifestRow): string => `${row.gender} ${row.speaker} ${row.phrase} ${row.session}`;
  rows.sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const voices: Voice[] = [];
  for (const [speaker, own] of groupBy(rows, (row) => row.speaker)) {
    const load = (role: string): Promise<Waveform[]> =>
      Promise.all(own.filter((row) => row.role === role).map(({ path }) => loadSpeech({ path })));
    voices.push({ speaker, parallel: await load('conversion'), clips: await load('test') });
  }
  return voices;
}

const genuineOf = (speaker: string, clips: Waveform[]): Clip[] =>
  clips.map((audio) => ({ audio, speaker, method: 'genuine' }));

function under(condition: string, clips: Clip[]): MeasuringClip[] {
  return clips.map(({ audio, ...clip }) => ({
    ...clip,
    condition,
    audio: { ...audio, samples: atLevel(audio.samples, LEVEL) },
  }));
}

/** All at one level. Speakers are converted in pairs of one gender. */
export async function* measuringClips(data: string): AsyncGenerator<MeasuringClip[]> {
  const random = new Random(1);
  const others = await readVoices(join(data, 'words', 'manifest-other-device.csv'));
  yield under(
    'other device',
    others.flatMap(({ speaker, clips }) => genuineOf(speaker, clips)),
  );

  const voices = await readVoices(join(data, 'words', 'manifest.csv'));
  const vocoded = voices.flatMap(({ speaker, clips }) =>
    VOCODERS.flatMap((vocoder) => vocode(speaker, random.sample(clips, SPOOFS), vocoder, random)),
  );
  yield under('as recorded', [...vocoded, ...voices.flatMap(({ speaker, clips }) => genuineOf(speaker, clips))]);

  for (let i = 0; i < voices.length; i += 2) {
    const pair = voices.slice(i, i + 2);
    for (const [turn, method] of [...RESYNTHESISING, 'differential'].entries()) {
      const vocoder = method === 'differential' ? undefined : VOCODERS[(i / 2 + turn) % VOCODERS.length];
      yield under('as recorded', await convert(pair, method, vocoder, SPOOFS, random));
    }
  }
  for (const [name, codec] of Object.entries(CODECS)) {
    const sent = under(name, [
      ...vocoded,
      ...voices.flatMap(({ speaker, clips }) => genuineOf(speaker, random.sample(clips, CODED))),
    ]);
    yield codec(sent.map(({ audio }) => audio)).map((audio, i) => ({ ...sent[i], audio }));
  }
}

// Trains models/default.safetensors. docs/model-card.md describes the data folder.
// Usage: tsx scripts/train-bundled-model.ts DATA_FOLDER [--out FILE] [--without-phrases a,b,...]
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { loadSpeech } from '../lib/audio/index.js';
import { readManifest } from '../lib/corpus/index.js';
import { listFiles } from '../lib/corpus/list-files.js';
import { bundledModelPath, trainSpeakerModel, writeSpeakerModel } from '../lib/speaker/default/index.js';
import { formatCalibration } from '../lib/speaker/default/training/summary.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { out: { type: 'string', default: bundledModelPath }, 'without-phrases': { type: 'string', default: '' } },
});
if (positionals.length !== 1) throw new Error('Name the data folder, which holds words/, english/ and sentences/');
const [data] = positionals;

/** A folder for each speaker, in which no phrase is said twice. */
async function speakerFolders(name: string): Promise<{ path: string; speaker: string; phrase: string }[]> {
  const files = (await listFiles(join(data, name))).filter((file) => file.endsWith('.flac')).sort();
  return files.map((file) => ({ path: join(data, name, file), speaker: parse(file).dir, phrase: parse(file).name }));
}

const leftOut = values['without-phrases'].split(',');
const { rows } = await readManifest(join(data, 'words', 'manifest.csv'));
const recordings = [
  ...rows.filter(({ role, phrase }) => role === 'background' && !leftOut.includes(phrase)),
  ...(await speakerFolders('english')),
  ...(await speakerFolders('sentences')),
];
const result = await trainSpeakerModel(
  recordings.map((recording) => ({ ...recording, audio: () => loadSpeech({ path: recording.path }) })),
);
await writeSpeakerModel(values.out, result.model);
console.log(formatCalibration(result));
console.log(`Wrote model ${result.model.id} to ${values.out}`);

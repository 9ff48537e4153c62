// Trains models/detector.safetensors. It needs ffmpeg with libopus. docs/detector.md describes the data folder.
// Usage: tsx scripts/train-bundled-detector.ts DATA_FOLDER [--out FILE]
import { parseArgs } from 'node:util';
import { bundledDetectorPath, writeDetector } from '../lib/defence/detector/model-file.js';
import { formatHeldOut } from '../lib/defence/detector/train.js';
import { describeTrainingClips, exampleOf, trainOn } from './detector/training.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { out: { type: 'string', default: bundledDetectorPath } },
});
if (positionals.length !== 1) throw new Error('Name the data folder, which holds words/, english/ and sentences/');

const trained = trainOn(await describeTrainingClips(positionals[0], exampleOf));
await writeDetector(values.out, trained.model);
console.log(`${formatHeldOut(trained)}\nWrote ${values.out}`);

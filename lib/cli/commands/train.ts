import { extname, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { loadSpeech, type Waveform } from '../../audio/index.js';
import { readManifest, type ManifestRow } from '../../corpus/index.js';
import { writeDetector } from '../../defence/detector/model-file.js';
import { formatHeldOut, trainDetector } from '../../defence/detector/train.js';
import { invalidArgument } from '../../runtime/error.js';
import { readSpeakerModel, trainSpeakerModel, writeSpeakerModel } from '../../speaker/default/index.js';
import { modelPath } from '../../speaker/default/model-path.js';
import { formatCalibration } from '../../speaker/default/training/summary.js';
import { expectCalibratable, expectCalibrated } from '../../speaker/default/training/trial-counts.js';
import { checkMayWrite, seed } from '../options.js';

interface Options {
  out: string;
  adapt?: string | true;
  detector?: boolean;
  seed: number;
  force?: boolean;
}

type Recording = ManifestRow & { audio(): Promise<Waveform> };

async function makeSpeakerModel(recordings: Recording[], out: string, { adapt, seed }: Options): Promise<void> {
  const base = adapt === undefined ? undefined : await readSpeakerModel(adapt === true ? undefined : modelPath(adapt));
  const background = recordings.filter(({ role }) => role === 'background');
  expectCalibratable(background);
  const result = await trainSpeakerModel(background, { seed, base });
  for (const { take, message } of result.unusable) console.error(`Left out ${take.path}: ${message}`);
  expectCalibrated(result);
  await writeSpeakerModel(out, result.model);
  console.log(formatCalibration(result));
}

async function makeDetector(recordings: Recording[], out: string, { seed }: Options): Promise<void> {
  const labelled = recordings.map((recording) => ({ ...recording, spoofed: recording.role === 'attack' }));
  const result = await trainDetector(labelled, seed);
  await writeDetector(out, result.model);
  console.log(formatHeldOut(result));
}

export function define(command: Command): void {
  command
    .description('train and calibrate a speaker model, or a spoofing detector, on your own recordings')
    .argument('<manifest>', 'a speaker model uses its background rows, or all rows if it gives no roles')
    .requiredOption('--out <file>', 'the .safetensors file to write')
    .option('--adapt [model]', 'start from this speaker model (default: the bundled one)')
    .addOption(new Option('--detector', 'train the detector, on attack rows against all others').conflicts('adapt'))
    .option('--seed <n>', 'chooses the generated channels and the speakers left out', seed, 0)
    .option('--force', 'replace the file if it exists')
    .action(async (manifest: string, options: Options) => {
      const out = resolve(options.out);
      if (extname(out) !== '.safetensors')
        throw invalidArgument('a name that ends in .safetensors', '--out', options.out);
      checkMayWrite(options.out, options);
      const { rows } = await readManifest(manifest, 'training');
      const recordings = rows.map((row) => ({ ...row, audio: () => loadSpeech({ path: row.path }) }));
      await (options.detector ? makeDetector : makeSpeakerModel)(recordings, out, options);
      console.log(`Wrote ${options.out}`);
    });
}

import type { BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { encodeWav, type Waveform } from '../audio/index.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';
import { writeWhole } from '../runtime/files.js';
import { checkMayWrite } from './options.js';

export interface AudioOutputOptions {
  out: string;
  force?: boolean;
}

export function withAudioOutput(command: Command): Command {
  return command
    .requiredOption('--out <file>', 'the WAV file to write (16 kHz, mono)')
    .option('--force', 'replace that file if it exists, unless it is an input');
}

function statIfPresent(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

async function checkOutput(path: string, { out, force }: AudioOutputOptions, inputs: string[]): Promise<void> {
  const existing = await statIfPresent(path);
  for (const name of existing ? inputs : []) {
    // Compared as files, since a link or another letter case gives one file a second name.
    const input = await statIfPresent(name);
    if (input?.dev === existing?.dev && input?.ino === existing?.ino) {
      throw new VoxproofError('OUTPUT_EXISTS', `--out would overwrite the input ${name}. Choose another name`);
    }
  }
  if (extname(out).toLowerCase() !== '.wav') throw invalidArgument('a name that ends in .wav', '--out', out);
  checkMayWrite(out, { force });
}

/** Checks the output's name before the work starts. */
export async function writeAudio(
  options: AudioOutputOptions,
  inputs: string[],
  make: () => Promise<Waveform>,
): Promise<void> {
  // absent/../take.wav would name a file only once its folder had been made.
  const path = resolve(options.out);
  await checkOutput(path, options, inputs);
  await writeWhole(path, encodeWav(await make()));
  console.log(`Wrote ${options.out}`);
}

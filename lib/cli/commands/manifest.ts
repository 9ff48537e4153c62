import { dirname } from 'node:path';
import type { Command } from 'commander';
import { buildManifest } from '../../corpus/build-manifest.js';
import { writeWhole } from '../../runtime/files.js';
import { checkMayWrite } from '../options.js';

const SHOWN_FILES = 10;

interface Options {
  pattern: string;
  out?: string;
  force?: boolean;
}

export function define(command: Command): void {
  command
    .description("list a folder's recordings as a manifest, by the pattern of their names")
    .argument('<dir>', 'the folder of recordings')
    .requiredOption(
      '--pattern <pattern>',
      "paths below the folder, such as '{phrase}/{speaker}_{session}.wav'; also {gender}, {role}, {attack}, * and **",
    )
    .option('--out <file>', 'write this file, with relative paths (default: print it, with absolute paths)')
    .option('--force', 'replace the file if it exists')
    .action(async (folder: string, { pattern, out, force }: Options) => {
      if (out) checkMayWrite(out, { force });
      const { csv, recordings, unmatched } = await buildManifest(folder, pattern, out && dirname(out));
      if (out) await writeWhole(out, csv);
      else process.stdout.write(csv);

      console.error(`Recordings listed: ${recordings}`);
      if (unmatched.length === 0) return;
      console.error(`Files left out, as they do not match the pattern: ${unmatched.length}`);
      for (const file of unmatched.slice(0, SHOWN_FILES)) console.error(`  ${file}`);
      if (unmatched.length > SHOWN_FILES) console.error('  ...');
    });
}

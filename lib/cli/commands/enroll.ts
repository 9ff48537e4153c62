import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';
import { verifierOptions, withStoreOptions, withVerifier, type StoreOptions } from '../verifier-options.js';

interface Options extends StoreOptions {
  replace?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  withStoreOptions(command)
    .alias('enrol')
    .description("enrol a speaker's pass-phrase under an id")
    .argument('<id>', 'stands for one speaker and one pass-phrase')
    .argument('<takes...>', 'audio files of the pass-phrase; three are enough')
    .option('--replace', 'replace the voiceprint if the id has one')
    .option('--json', 'print one JSON object')
    .action(async (id: string, paths: string[], options: Options) => {
      if (extname(id) !== '' && extname(id) === extname(paths[0]) && existsSync(id)) {
        command.error(`error: the id comes before the takes, but ${id} is a file`);
      }
      const takes = paths.map((path) => ({ path }));
      const enrolment = await withVerifier(verifierOptions(options), (verifier) =>
        verifier.enroll(id, takes, { replace: options.replace }),
      );
      console.log(options.json ? JSON.stringify(enrolment) : `enrolled ${id} from ${takes.length} takes`);
    });
}

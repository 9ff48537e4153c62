import { dirname } from 'node:path';
import type { Command } from 'commander';
import { addOutsideScores, type OutsideScores } from '../../study/export/outside-scores.js';
import { readResults, resultsPath } from '../../study/results/results-file.js';
import { finiteNumber } from '../options.js';
import { publish } from '../run-study.js';

type Flags = Omit<OutsideScores, 'study' | 'scores'> & { scores?: string };

export function define(command: Command): void {
  command
    .description("write a study's report again, adding another verifier's scores if given")
    .argument('<dir>', "a study's --out folder")
    .option('--scores <file>', '"<model> <test> <score>" lines for the trials that study --export listed')
    .option('--name <name>', 'what the tables call that verifier', 'outside')
    .option('--threshold <score>', "that verifier's own threshold (default: its EER threshold)", finiteNumber)
    .option('--overwrite', 'replace the scores that were added under this name before')
    .action(async (study: string, { scores, ...verifier }: Flags) => {
      const given = Object.keys(verifier).find((option) => command.getOptionValueSource(option) === 'cli');
      if (!scores && given) command.error(`error: --${given} needs --scores`);
      const results = scores ? await addOutsideScores({ study, scores, ...verifier }) : await readResults(study);
      await publish(results, dirname(resultsPath(study)));
    });
}

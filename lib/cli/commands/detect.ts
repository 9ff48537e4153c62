import type { Command } from 'commander';
import { readFileList, scoreLine } from '../../defence/detector/file-list.js';
import type * as jobs from '../../defence/detector/jobs.js';
import { readDetector } from '../../defence/detector/model-file.js';
import { chunked } from '../../runtime/collections.js';
import { problemsError, VoxproofError } from '../../runtime/error.js';
import { ThreadPool } from '../../runtime/pool.js';
import { threadsOption } from '../options.js';

const FILES_PER_JOB = 16;

export function define(command: Command): void {
  command
    .description('score recordings as genuine (high) or converted or vocoded (low), and print an ASVspoof score file')
    .argument('<list>', 'a text file with a path on each line, and perhaps bonafide or spoof after it')
    .option('--trials <folder>', 'the list is an ASVspoof protocol, and this folder holds its FLAC files')
    .option('--detector <file>', 'one made by voxproof train --detector (default: the bundled one)')
    .addOption(threadsOption())
    .action(async (list: string, options: { trials?: string; detector?: string; threads?: number }) => {
      const model = await readDetector(options.detector);
      const run = new ThreadPool(options.threads).jobsOf<typeof jobs>('defence/detector/jobs.js');
      const problems: string[] = [];
      let count = 0;
      for await (const files of readFileList(list, options.trials)) {
        const batches = chunked(files, FILES_PER_JOB).map((batch) => batch.map(({ path }) => path));
        const outcomes = (await Promise.all(batches.map((paths) => run('scoreFiles', { model, paths })))).flat();
        const lines = outcomes.map((outcome, i) => {
          if (typeof outcome === 'string') problems.push(`${list}, line ${files[i].line}: ${outcome}`);
          return `${scoreLine(files[i], typeof outcome === 'string' ? NaN : outcome)}\n`;
        });
        process.stdout.write(lines.join(''));
        count += files.length;
      }
      if (count === 0) throw new VoxproofError('INVALID_ARGUMENT', `${list} names no recordings`);
      if (problems.length > 0) throw problemsError('FILE_UNREADABLE', problems);
    });
}

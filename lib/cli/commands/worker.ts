import type { Command } from 'commander';
import { startWorker } from '../../study/queue/worker.js';
import { threadsOption } from '../options.js';

export function define(command: Command): void {
  command
    .description('run the shards of distributed studies')
    .requiredOption('--queue <url>', 'the Redis URL that the study was given')
    .addOption(threadsOption())
    .action(async (options: { queue: string; threads?: number }) => {
      const worker = await startWorker({ ...options, onNotice: console.error });
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void worker.close());
    });
}

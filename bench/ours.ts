// A child process that times our side of each row it is sent. A process can load only one instruction set.
import * as dsp from 'voxproof/dsp';
import type { Kernels } from './row.js';
import { rows } from './rows/index.js';
import { time } from './timing.js';

export interface Request {
  id: string;
  input: unknown;
  budget: number;
}

process.on('message', async ({ id, input, budget }: Request) => {
  const row = rows.find((candidate) => candidate.id === id)!;
  // The twins differ from the kernels only in giving double precision.
  const task = 'kernel' in row ? row.kernel(input, dsp as unknown as Kernels) : await row.job(input);
  process.send!(await time(task, budget));
});

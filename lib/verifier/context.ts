import type { JobRunner } from '../runtime/pool.js';
import type * as jobs from './jobs/index.js';
import type { Setup } from './jobs/setup.js';
import type { Policy } from './options.js';
import type { Records } from './record/records.js';

/** What every operation of one verifier works with. */
export interface Context {
  policy: Policy;
  records: Records;
  /** Sent with each job. */
  setup: Setup;
  run: JobRunner<typeof jobs>;
  threads: number;
}

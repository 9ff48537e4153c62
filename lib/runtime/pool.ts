import { pathToFileURL } from 'node:url';
import type { Piscina } from 'piscina';
import { usableCores } from './cpu-quota.js';
import { invalidArgument, VoxproofError } from './error.js';
import { packagePath } from './package.js';
import type { Job, Outcome } from './pool-worker.js';

export const MAX_THREADS = 1024;

/** Runs an exported function of a module on a worker thread. Its input and output are plain data. */
export type JobRunner<Module extends Record<keyof Module, (input: never) => unknown>> = <
  Name extends keyof Module & string,
>(
  name: Name,
  input: Parameters<Module[Name]>[0],
) => Promise<Awaited<ReturnType<Module[Name]>>>;

const builtUrl = (path: string): string => pathToFileURL(packagePath(`dist/${path}`)).href;

/** Worker threads that start at the first job, and never keep the process alive while idle. */
export class ThreadPool {
  #workers?: Promise<Piscina<Job, Outcome>>;

  constructor(readonly threads = usableCores()) {
    if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
      throw invalidArgument(`an integer from 1 to ${MAX_THREADS}`, 'threads', threads);
    }
  }

  /** `path` is the module's place under lib/, such as 'study/jobs.js'. */
  jobsOf<Module extends Record<keyof Module, (input: never) => unknown>>(path: string): JobRunner<Module> {
    const moduleUrl = builtUrl(path);
    return async (name, input) => {
      const workers = await (this.#workers ??= this.#start());
      const outcome = await workers.run({ moduleUrl, name, input });
      if ('code' in outcome) throw new VoxproofError(outcome.code, outcome.message);
      return outcome.output as never;
    };
  }

  /** Stops the threads, with any jobs they are running. */
  async close(): Promise<void> {
    const workers = this.#workers;
    this.#workers = undefined;
    await (await workers)?.destroy();
  }

  async #start(): Promise<Piscina<Job, Outcome>> {
    const { Piscina } = await import('piscina');
    return new Piscina({
      filename: builtUrl('runtime/pool-worker.js'),
      minThreads: this.threads,
      maxThreads: this.threads,
      // The host's flags may be ones that a worker refuses, such as --input-type.
      execArgv: [],
      recordTiming: false,
      // Otherwise a job that finds no free thread goes to the back of the queue.
      stricterFIFO: true,
      // Lets the host's event loop run as soon as it wakes. Elsewhere, nice would slow the whole process.
      niceIncrement: process.platform === 'linux' ? 10 : 0,
    });
  }
}

let shared: ThreadPool | undefined;

/** The pool that all verifiers and studies in this process use unless given a thread count. */
export function sharedPool(): ThreadPool {
  return (shared ??= new ThreadPool());
}

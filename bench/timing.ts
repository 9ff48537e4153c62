import Benchmark from 'benchmark';
import type { Values } from './checks.js';
import type { Task } from './row.js';

export interface Timing {
  /** For one call. */
  seconds: number;
  answer: Values;
}

/** Long enough to hold its share of garbage collection. */
export const SAMPLE_SECONDS = 0.02;

// Every clock here is the process's CPU time. It counts all threads, and other programs hardly disturb it.
function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const hrtime = ([since] = [0]): number[] => [cpuSeconds() - since, 0];
const CpuBenchmark = Benchmark.runInContext({ process: { hrtime } }) as typeof Benchmark;

function bestSample(work: () => unknown, defer: boolean, maxTime: number): Promise<number> {
  // Bound, or the library would recompile their source text.
  const fn = defer
    ? (async (deferred: Benchmark.Deferred) => (await work(), deferred.resolve())).bind(null)
    : work.bind(null);
  return new Promise((resolve, reject) => {
    const benchmark: Benchmark = new CpuBenchmark({
      fn,
      defer,
      maxTime,
      minTime: SAMPLE_SECONDS,
      minSamples: 3,
      onError: () => reject(benchmark.error),
      onComplete: () => resolve(Math.min(...benchmark.stats.sample)),
    });
    benchmark.run();
  });
}

/** The best sample in about `budget` seconds. Work that takes longer than that is run once. */
export async function time(task: Task, budget: number): Promise<Timing> {
  const start = cpuSeconds();
  const pending = task.work();
  const result = await pending;
  const first = cpuSeconds() - start;
  const answer = Float64Array.from(task.answer(result));
  const defer = pending instanceof Promise;
  const seconds = first > budget && !defer ? first : await bestSample(task.work, defer, budget);
  await task.close?.();
  return { seconds, answer };
}

// Whole wu2013 studies on synthetic corpora of 3.2 s utterances.
//   npm run bench:study                  a small study on one thread and on two
//   npm run bench:study -- --published   the paper's size, on two threads (needs 8 GB of temporary disk)
//   --profile                            adds the share of CPU time in the native core (needs Linux perf)
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { writeSyntheticCorpus } from 'voxproof/corpus';

interface Run {
  /** Converted impostor trials, over both conversions. */
  trials: number;
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  stages: [string, number][];
}

const { values: options } = parseArgs({ options: { published: { type: 'boolean' }, profile: { type: 'boolean' } } });
const folder = mkdtempSync(join(tmpdir(), 'voxproof-bench-'));
const profile = join(folder, 'perf.data');

function writeCorpus(speakers: { m: number; f: number }): Promise<string> {
  return writeSyntheticCorpus(join(folder, 'corpus'), {
    backgroundSpeakers: speakers,
    evaluationSpeakers: speakers,
    phrases: 20,
    freeTextPhrases: 10,
    conversionUtterances: 30,
    backgroundTakes: 4,
    seconds: 3.2,
  });
}

function nativeShare(): string {
  const report = execFileSync('perf', ['report', '-i', profile, '--sort', 'dso', '--stdio'], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return /([\d.]+%)\s+voxproof_/.exec(report)?.[1] ?? 'none';
}

function measure(manifest: string, threads: number): Run {
  const study = JSON.stringify({ manifest, threads, out: join(folder, `out-${threads}`) });
  const [program, ...args] = [
    ...(options.profile ? ['perf', 'record', '--quiet', '-e', 'cpu-clock', '-F', '99', '-o', profile] : []),
    process.execPath,
    fileURLToPath(new URL('study-run.js', import.meta.url)),
    study,
  ];
  const run = JSON.parse(execFileSync(program, args, { encoding: 'utf8' })) as Run;
  console.log(
    `${threads} thread(s): ${run.trials} converted trials in ${run.seconds.toFixed(1)} s, ` +
      `${((1e3 * run.cpuSeconds) / run.trials).toFixed(2)} ms of CPU a trial, peak ${run.peakMegabytes.toFixed(0)} MB`,
  );
  console.log(`  ${run.stages.map(([stage, seconds]) => `${stage} ${seconds.toFixed(1)} s`).join(', ')}`);
  if (options.profile) console.log(`  CPU time in the native core: ${nativeShare()}`);
  return run;
}

try {
  if (options.published) {
    measure(await writeCorpus({ m: 50, f: 47 }), 2);
  } else {
    const manifest = await writeCorpus({ m: 9, f: 9 });
    const [one, two] = [1, 2].map((threads) => measure(manifest, threads));
    console.log(`Two threads give ${(one.seconds / two.seconds).toFixed(2)}× one.`);
  }
} finally {
  rmSync(folder, { recursive: true });
}

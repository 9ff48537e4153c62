import { problemsError, VoxproofError } from '../runtime/error.js';
import { sharedPool, ThreadPool } from '../runtime/pool.js';
import { checkOptions, type StudyOptions } from './options.js';
import { OutputFolder } from './output-folder.js';
import { identifyStudy, makePlan } from './plan/make-plan.js';
import { queueRunner } from './queue/queue-runner.js';
import { assembleResults } from './results/assemble.js';
import { writeResults } from './results/results-file.js';
import type { StudyResults } from './results/schema.js';
import { localRunner, studyJobs, type ShardRunner, type StudyJobs } from './runner.js';
import { shardsOf, stages, type Stage } from './shards.js';
import { Workspace } from './workspace.js';

async function runStage(
  { name, tasks }: Stage,
  workspace: Workspace,
  runner: ShardRunner,
  options: StudyOptions,
): Promise<void> {
  const shards = tasks.flatMap((task) => shardsOf(workspace, task));
  const unfinished = shards.filter(({ output }) => !workspace.has(output));
  let done = shards.length - unfinished.length;
  const report = (): void => options.onProgress?.({ stage: name, done, total: shards.length });
  report();
  const onFinished = (): void => {
    done++;
    report();
  };
  await runner.run(workspace, unfinished, onFinished, options.signal);
}

async function conduct(options: StudyOptions, run: StudyJobs, runner: ShardRunner): Promise<StudyResults> {
  const { plan, tools } = await makePlan(options, run);
  const studyId = identifyStudy(plan);
  const out = new OutputFolder(options.out, {
    studyId,
    systems: tools.systems.map(({ name }) => name),
    conditions: plan.conditions,
    exported: plan.exportFolder !== undefined,
  });
  const inputs = plan.speakers.flatMap(({ recordings }) => Object.values(recordings).flat()).map(({ path }) => path);
  await out.check(options.overwrite ?? false, inputs);
  const workspace = await Workspace.create(out.workFolder, plan, tools);
  if (shardsOf(workspace, 'features').some(({ output }) => workspace.has(output))) {
    options.onNotice?.('Resuming from the finished work of an interrupted run.');
  }

  const [decoding, ...longWork] = stages;
  await runStage(decoding, workspace, runner, options);
  const problems = shardsOf(workspace, 'features').flatMap(({ output }) => workspace.read(output).problems);
  if (problems.length > 0) {
    await out.removeOwnWork();
    throw problemsError('INVALID_MANIFEST', problems);
  }

  await out.claim();
  for (const stage of longWork) await runStage(stage, workspace, runner, options);
  const results = await writeResults(options.out, await assembleResults(workspace, studyId, options, run));
  await out.removeAllWork();
  return results;
}

/**
 * Trains the systems, attacks them, and writes results.json and the score files to `out`. Run again after an
 * interruption, it carries on from its finished shards.
 */
export async function runStudy(options: StudyOptions): Promise<StudyResults> {
  checkOptions(options);
  const pool = options.threads ? new ThreadPool(options.threads) : sharedPool();
  const runner = options.queue ? await queueRunner(options.queue, options.onNotice) : localRunner(pool);
  try {
    return await conduct(options, studyJobs(pool), runner);
  } catch (cause) {
    throw options.signal?.aborted
      ? new VoxproofError('ABORTED', 'The study was stopped. Run it again to resume.', { cause })
      : cause;
  } finally {
    await runner.close();
    if (options.threads) await pool.close();
  }
}

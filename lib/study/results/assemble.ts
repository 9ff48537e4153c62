import { instructionSet } from '../../runtime/addon.js';
import { unique } from '../../runtime/collections.js';
import { packageVersion } from '../../runtime/package.js';
import type { StudyOptions } from '../options.js';
import { BASELINE } from '../plan/plan.js';
import type { StudyJobs } from '../runner.js';
import type { Workspace } from '../workspace.js';
import { summariseCorpus } from './corpus-summary.js';
import { inTableOrder } from './evaluate.js';
import { writeExamples } from './examples.js';
import { RESULTS_FORMAT_VERSION, type StudyResults } from './schema.js';

function describeSettings({ plan, tools }: Workspace, options: StudyOptions): StudyResults['settings'] {
  const { recipe, seed } = plan.setup;
  return {
    manifest: options.manifest,
    recipe: recipe.name,
    systems: tools.systems.map(({ name }) => name),
    attacks: unique(plan.conditions.map(({ attack }) => attack)).filter((attack) => attack !== BASELINE),
    vocoder: recipe.vocoder,
    shrinkCovariances: recipe.shrinkCovariances,
    frontEnd: recipe.frontEnd,
    models: recipe.models,
    maxPairs: options.maxPairs ?? null,
    impulseResponses: options.impulseResponses ?? null,
    model: options.model ?? null,
    thresholdsFrom: options.thresholdsFrom ?? null,
    defences: tools.countermeasures.length > 0,
    countermeasures: tools.countermeasures.map(({ name }) => name),
    seed,
    instructionSet: instructionSet(),
  };
}

/** Measures every system under every condition, and writes all that stands beside results.json. */
export async function assembleResults(
  workspace: Workspace,
  studyId: string,
  options: StudyOptions,
  run: StudyJobs,
): Promise<StudyResults> {
  const { plan, planPath, tools } = workspace;
  const progress = { stage: 'results', done: 0, total: tools.systems.length * plan.conditions.length };
  options.onProgress?.({ ...progress });

  const summaries = tools.systems.map(async (_, system) => {
    const findings = plan.conditions.map(async (_, condition) => {
      const found = await run('summariseCondition', { planPath, system, condition, out: options.out });
      options.onProgress?.({ ...progress, done: ++progress.done });
      return found;
    });
    return inTableOrder((await Promise.all(findings)).flat());
  });
  const [bySystem, examples] = await Promise.all([
    Promise.all(summaries),
    writeExamples(workspace, options.out),
    plan.exportFolder && run('exportLists', { planPath, folder: plan.exportFolder }),
  ]);
  const findings = bySystem.flat();
  return {
    formatVersion: RESULTS_FORMAT_VERSION,
    version: packageVersion(),
    studyId,
    settings: describeSettings(workspace, options),
    corpus: summariseCorpus(workspace),
    rows: findings.map(({ row }) => row),
    details: findings.map(({ detail }) => detail),
    examples,
  };
}

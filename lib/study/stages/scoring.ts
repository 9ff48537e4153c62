import { inspect } from 'node:util';
import { groupBy, memoised } from '../../runtime/collections.js';
import { VoxproofError } from '../../runtime/error.js';
import type { System } from '../../speaker/system.js';
import type { Condition, Recording } from '../plan/plan.js';
import { modelPhrase } from '../plan/protocol.js';
import type { Workspace } from '../workspace.js';
import { backgroundOf } from './background.js';
import { enrolmentOf } from './enrolment.js';
import type { Observation } from './features.js';

/** Audio that is put to the verifier: a recording, or a spoof made from it. */
export interface Probe {
  recording: Recording;
  /** The recording's place in its role's list. */
  place: number;
  observation: Observation;
}

/** Whose model a probe is scored against, and of which phrase. */
export interface Claim {
  target: number;
  phrase: string;
}

/** One speaker's trials under one condition and system, as columns. */
export interface TrialBlock {
  condition: string;
  system: number;
  source: number;
  places: Uint32Array;
  targets: Uint32Array;
  phrases: string[];
  /** -Infinity is a failure to acquire. */
  scores: Float64Array;
  /** How far the trial is above the nearest countermeasure's threshold. Empty in a study with none. */
  margins: Float64Array;
}

export interface TrialOutput {
  blocks: TrialBlock[];
  /** Mel-cepstral distortions of single utterances, in dB. */
  distortions: { condition: string; source: number; values: number[] }[];
}

function checkedScore(scorer: string, score: unknown, { recording }: Probe): number {
  if (typeof score === 'number' && score < Infinity) return score;
  throw new VoxproofError(
    'PLUGIN_FAILED',
    `${scorer} gave ${inspect(score)} in place of a score for ${recording.path}`,
  );
}

/** scores[probe][model], with -Infinity where the features or the model could not be made. */
async function scoreGrid(
  system: System,
  index: number,
  probes: Probe[],
  models: unknown[],
  background: unknown,
): Promise<number[][]> {
  const acquired = probes.filter(({ observation }) => observation.features[index] !== undefined);
  const enrolled = models.filter((model) => model !== undefined);
  const features = acquired.map(({ observation }) => observation.features[index]);
  const scores = acquired.length > 0 && enrolled.length > 0 ? await system.score(features, enrolled, background) : [];
  let row = -1;
  return probes.map((probe) => {
    if (probe !== acquired[row + 1]) return models.map(() => -Infinity);
    row++;
    let column = 0;
    return models.map((model) =>
      model === undefined ? -Infinity : checkedScore(system.name, scores?.[row]?.[column++], probe),
    );
  });
}

/** The claimed id has heard all its other takes. Only under `replay` has it also heard the probe's own original. */
async function defenceMargin(workspace: Workspace, condition: Condition, probe: Probe, claim: Claim): Promise<number> {
  const history = workspace
    .load(enrolmentOf(claim.target))
    .heard.filter(
      ({ id, phrase }) => phrase === claim.phrase && (id !== probe.recording.id || condition.attack === 'replay'),
    );
  let margin = Number.MAX_VALUE;
  for (const [index, countermeasure] of workspace.tools.countermeasures.entries()) {
    const score = await countermeasure.score(
      probe.observation.traces[index],
      history.map(({ traces }) => traces[index]),
    );
    margin = Math.min(margin, checkedScore(countermeasure.name, score, probe) - countermeasure.threshold);
  }
  return margin;
}

/** Scores one speaker's probes with every system, against those of their claims that the system has a model for. */
export async function scoreProbes(
  workspace: Workspace,
  condition: Condition,
  source: number,
  probes: Probe[],
  claimsFor: (spoken: string, system: System) => Claim[],
): Promise<TrialBlock[]> {
  const { systems, countermeasures } = workspace.tools;
  const byPhrase = groupBy(probes, ({ recording }) => recording.phrase);
  const enrolment = memoised((target: number) => workspace.load(enrolmentOf(target)));
  const knownMargins = new Map<string, number>();
  const blocks: TrialBlock[] = [];

  for (const [index, system] of systems.entries()) {
    const modelsOf = (target: number): Map<string, unknown> => enrolment(target).models[index];
    const trials: { probe: Probe; claim: Claim; score: number }[] = [];
    for (const [spoken, speaking] of byPhrase) {
      const claims = claimsFor(spoken, system).filter(({ target, phrase }) =>
        modelsOf(target).has(modelPhrase(system, phrase)),
      );
      if (claims.length === 0) continue;
      const models = claims.map(({ target, phrase }) => modelsOf(target).get(modelPhrase(system, phrase)));
      const background = backgroundOf(workspace, index, workspace.plan.speakers[source].group);
      const grid = await scoreGrid(system, index, speaking, models, background);
      speaking.forEach((probe, row) =>
        claims.forEach((claim, column) => trials.push({ probe, claim, score: grid[row][column] })),
      );
    }

    const margins: number[] = [];
    for (const { probe, claim } of countermeasures.length > 0 ? trials : []) {
      const key = `${probe.place} ${claim.target} ${claim.phrase}`;
      const margin = knownMargins.get(key) ?? (await defenceMargin(workspace, condition, probe, claim));
      knownMargins.set(key, margin);
      margins.push(margin);
    }
    blocks.push({
      condition: condition.id,
      system: index,
      source,
      places: Uint32Array.from(trials, ({ probe }) => probe.place),
      targets: Uint32Array.from(trials, ({ claim }) => claim.target),
      phrases: trials.map(({ claim }) => claim.phrase),
      scores: Float64Array.from(trials, ({ score }) => score),
      margins: Float64Array.from(margins),
    });
  }
  return blocks;
}

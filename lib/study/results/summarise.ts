import { join } from 'node:path';
import { writeWhole } from '../../runtime/files.js';
import { scoreFileName } from '../output-folder.js';
import type { Condition, Speaker } from '../plan/plan.js';
import type { TrialBlock, TrialOutput } from '../stages/scoring.js';
import type { Workspace } from '../workspace.js';
import { evaluate, GENDER_GROUPS, isSpoofing, type ByGroup, type Finding } from './evaluate.js';
import { isGenuine, trialBlocks, trialIds } from './trial-blocks.js';
import { Trials } from './trials.js';

export interface SummaryRequest {
  system: number;
  condition: number;
  out: string;
}

function trialsOf(blocks: TrialBlock[], genuine: boolean): Trials {
  const trials = new Trials();
  for (const block of blocks) {
    block.scores.forEach((score, i) => {
      if (isGenuine(block, i) === genuine) trials.add(score, block.targets[i], block.source, block.margins.at(i));
    });
  }
  return trials;
}

function meanDistortions(distortions: TrialOutput['distortions'], speakers: Speaker[]): ByGroup<number | null> {
  return Object.fromEntries(
    GENDER_GROUPS.map((gender) => {
      const values = distortions
        .filter(({ source }) => gender === 'all' || speakers[source].group === gender)
        .flatMap(({ values }) => values);
      return [gender, values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null];
    }),
  );
}

/** `<model> <test> <score> <label>` for the genuine trials of the blocks, or for the others. */
function scoreLines(
  workspace: Workspace,
  system: number,
  condition: Condition,
  blocks: TrialBlock[],
  genuine: boolean,
): Buffer[] {
  const label = genuine ? 'target' : isSpoofing(condition.attack) ? 'spoof' : 'nontarget';
  return blocks.map((block) => {
    const lines = trialIds(workspace.plan, workspace.tools.systems[system], condition, block).map(
      ({ model, test }, i) => {
        if (isGenuine(block, i) !== genuine) return '';
        return `${model} ${test} ${block.scores[i] === -Infinity ? 'nan' : block.scores[i]} ${label}\n`;
      },
    );
    return Buffer.from(lines.join(''));
  });
}

/** Writes the score file of one system under one condition, and measures it. */
export async function summarise(workspace: Workspace, request: SummaryRequest): Promise<Finding[]> {
  const { speakers, conditions, fixedThresholds, setup } = workspace.plan;
  const { system } = request;
  const { name } = workspace.tools.systems[system];
  const condition = conditions[request.condition];
  const baseline = trialBlocks(workspace, conditions[0], system);
  const attack = request.condition === 0 ? baseline : trialBlocks(workspace, condition, system);
  const impostor = trialsOf(attack.blocks, false);
  if (impostor.count === 0) return [];

  const lines = [
    ...scoreLines(workspace, system, conditions[0], baseline.blocks, true),
    ...scoreLines(workspace, system, condition, attack.blocks, false),
  ];
  await writeWhole(join(request.out, scoreFileName(name, condition.id)), Buffer.concat(lines));

  return evaluate({
    system: name,
    attack: condition.attack,
    trainSize: condition.trainSize,
    speakers,
    genuine: trialsOf(baseline.blocks, true),
    zeroEffort: attack === baseline ? impostor : trialsOf(baseline.blocks, false),
    impostor,
    hasDefences: workspace.tools.countermeasures.length > 0,
    fixedThresholds: fixedThresholds[system],
    mcd: meanDistortions(attack.distortions, speakers),
    seed: setup.seed,
  });
}

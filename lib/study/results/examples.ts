import { join } from 'node:path';
import type { Waveform } from '../../runtime/arrays.js';
import { exampleFileName } from '../output-folder.js';
import { listedAttackName } from '../plan/conditions.js';
import { BASELINE, type Condition, type Recording } from '../plan/plan.js';
import { loadRecording, saveAudio } from '../recording-audio.js';
import { exampleOf } from '../stages/spoofing.js';
import type { Workspace } from '../workspace.js';
import type { StudyResults } from './schema.js';

async function findExample(
  workspace: Workspace,
  condition: Condition,
): Promise<{ recording: Recording; audio: Waveform } | undefined> {
  if (workspace.has(exampleOf(condition))) return workspace.read(exampleOf(condition));
  const { speakers, example } = workspace.plan;
  const { test, attack } = speakers[example.target].recordings;
  const candidates =
    condition.attack === BASELINE
      ? test
      : attack.filter((spoof) => listedAttackName(spoof.attack ?? '') === condition.attack);
  const recording = candidates.find(({ phrase }) => phrase === example.phrase);
  return recording && { recording, audio: await loadRecording(recording) };
}

/** Saves one phrase of one target, as spoken and under each attack. */
export async function writeExamples(workspace: Workspace, out: string): Promise<StudyResults['examples']> {
  const { speakers, conditions, example } = workspace.plan;
  const examples: StudyResults['examples'] = [];
  for (const condition of conditions) {
    const found = await findExample(workspace, condition);
    if (!found) continue;
    const file = exampleFileName(condition.id);
    await saveAudio(join(out, file), found.audio);
    const { attack, trainSize } = condition;
    examples.push({
      attack,
      trainSize,
      speaker: found.recording.speaker,
      target: speakers[example.target].name,
      phrase: example.phrase,
      file,
    });
  }
  return examples;
}

import type { PlaybackAttack } from '../../attack/attack.js';
import { analyse } from '../../attack/vocoder.js';
import type { Plan } from '../plan/plan.js';
import { isTarget } from '../plan/protocol.js';
import { loadRecording } from '../recording-audio.js';
import type { Workspace } from '../workspace.js';
import type { TrialOutput } from './scoring.js';
import { presentSpoofs, type Spoofing } from './spoofing.js';

export interface PlaybackShard {
  condition: number;
  speaker: number;
}

export function playbackShards({ speakers, conditions }: Plan): PlaybackShard[] {
  const victims = [...speakers.keys()].filter(
    (index) => isTarget(speakers[index]) && speakers[index].recordings.test.length > 0,
  );
  return conditions.flatMap(({ kind }, condition) =>
    kind === 'playback' ? victims.map((speaker) => ({ condition, speaker })) : [],
  );
}

/** Plays a target's own test recordings back at the verifier. Each counts as one trial. */
export async function scorePlayback(workspace: Workspace, shard: PlaybackShard): Promise<TrialOutput> {
  const { conditions, setup } = workspace.plan;
  const condition = conditions[shard.condition];
  const attack = (await workspace.tools.attack(condition.attack)) as PlaybackAttack;
  const spoofing: Spoofing = {
    condition,
    pair: { source: shard.speaker, target: shard.speaker },
    spoofer: attack.spoof,
    framesOf: async (recording) => analyse(await loadRecording(recording), setup.attackSettings.vocoder),
  };
  return { blocks: await presentSpoofs(workspace, spoofing), distortions: [] };
}

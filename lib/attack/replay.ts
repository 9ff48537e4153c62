import { SPEECH_RATE } from '../runtime/arrays.js';
import type { AttackSettings, PlaybackAttack } from './attack.js';
import { drawChannel, playThrough } from './channel/channel.js';
import { loadImpulseResponses } from './impulse-responses.js';

/** The target's own recording, through a simulated loudspeaker, room and microphone. */
export async function replayAttack({
  impulseResponses,
}: Pick<AttackSettings, 'impulseResponses'>): Promise<PlaybackAttack> {
  const measured = impulseResponses === undefined ? undefined : await loadImpulseResponses(impulseResponses);
  return {
    kind: 'playback',
    usesFrames: false,
    spoof: async (batch) =>
      (await batch.audio()).map(({ samples }, i) => ({
        audio: { samples: playThrough(samples, drawChannel(batch.seeds[i], measured)), sampleRate: SPEECH_RATE },
      })),
  };
}

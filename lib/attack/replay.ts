import { SPEECH_RATE, type Waveform } from '../runtime/arrays.js';
import type { AttackSettings, PlaybackAttack } from './attack.js';
import { drawChannel, playThrough } from './channel/channel.js';
import { loadImpulseResponses } from './impulse-responses.js';

/** Plays 16 kHz audio through the channel that a seed chooses, from the folder's responses or from generated ones. */
export async function replayer(folder?: string): Promise<(audio: Waveform, seed: number) => Waveform> {
  const measured = folder === undefined ? undefined : await loadImpulseResponses(folder);
  return ({ samples }, seed) => ({
    samples: playThrough(samples, drawChannel(seed, measured)),
    sampleRate: SPEECH_RATE,
  });
}

/** The target's own recording, through a simulated loudspeaker, room and microphone. */
export async function replayAttack({ impulseResponses }: AttackSettings): Promise<PlaybackAttack> {
  const replay = await replayer(impulseResponses);
  return {
    kind: 'playback',
    spoof: async (batch) => (await batch.audio()).map((audio, i) => ({ audio: replay(audio, batch.seeds[i]) })),
  };
}

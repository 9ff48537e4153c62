import type { AttackSettings, PlaybackAttack, VocoderName } from './attack.js';
import { analyse, synthesise } from './vocoder.js';

/** The target's own speech, analysed and resynthesised: what a perfect conversion would give. */
export function vocodedAttack(settings: AttackSettings, vocoder: VocoderName = settings.vocoder): PlaybackAttack {
  // A batch's frames come from the settings' vocoder.
  const usesFrames = vocoder === settings.vocoder;
  return {
    kind: 'playback',
    async spoof(batch) {
      const frames = usesFrames ? await batch.frames() : (await batch.audio()).map((audio) => analyse(audio, vocoder));
      return synthesise(frames, vocoder, batch.seeds).map((audio) => ({ audio }));
    },
  };
}

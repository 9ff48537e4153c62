import type { AudioInput } from '../../audio/index.js';
import { VoxproofError } from '../../runtime/error.js';
import { compare, thresholdFor } from '../../speaker/default/index.js';
import { unscored, type Decision, type Reason } from '../decision.js';
import { checksumOf, History } from '../record/history.js';
import type { LargeParts } from '../record/records.js';
import { decodeVoiceprint, storedFor } from '../record/voiceprint.js';
import { analyse } from './recording.js';
import { modelNamed, type Setup } from './setup.js';

interface Trial {
  setup: Setup;
  id: string;
  audio: AudioInput;
  parts: LargeParts;
  heard: number;
  /** For a challenge, the indices of the words that were asked for. */
  prompt?: number[];
}

export interface Verdict {
  decision: Decision;
  /** For an accepted attempt, the parts that put it in the history. */
  history?: LargeParts;
}

/** Every check runs whatever the others find, so that the time taken does not give away a verdict that is withheld. */
export async function judge({ setup, id, audio, parts, heard, prompt }: Trial): Promise<Verdict> {
  const source = storedFor(id);
  const voiceprint = decodeVoiceprint(parts.voiceprint, source);
  const model = await modelNamed(setup, voiceprint.model, source);
  const recording = await analyse(audio);
  if ('problem' in recording) return { decision: unscored(recording.problem) };

  const [{ score, phraseMatched }] = compare(model, recording.features, voiceprint.templates);
  if (!Number.isFinite(score)) throw new VoxproofError('NUMERICAL_FAILURE', `The score for "${id}" is ${score}`);
  const history = setup.defences.replay ? new History(parts, heard, source) : undefined;
  const checksum = checksumOf(recording.speech);

  const checks: [Reason, passed: boolean][] = [
    ['voice-mismatch', score >= thresholdFor(model, setup.falseAcceptRate)],
    ['wrong-phrase', phraseMatched && !prompt],
    ['replay', !history?.holds(checksum)],
  ];
  const reason = checks.find(([, passed]) => !passed)?.[0] ?? null;
  const decision = { accepted: !reason, score, reason };
  return reason ? { decision } : { decision, history: history?.adding({}, checksum) };
}

import type { AudioInput, Waveform } from '../../audio/index.js';
import { checkAnswer, type WordTemplate } from '../../defence/challenge/answer.js';
import { detectorScore } from '../../defence/detector/detector.js';
import { forStoring, heardBefore, type Fingerprint } from '../../defence/fingerprint.js';
import { VoxproofError } from '../../runtime/error.js';
import { release } from '../../runtime/memory.js';
import { compare, thresholdFor } from '../../speaker/default/index.js';
import { unscored, type Decision, type Reason } from '../decision.js';
import type { Arrays } from '../record/array-lists.js';
import { checksumOf, History } from '../record/history.js';
import type { LargeParts } from '../record/records.js';
import { decodeVoiceprint, storedFor } from '../record/voiceprint.js';
import { analyse, type Recording } from './recording.js';
import { detectors, modelNamed, type KnownFile, type Setup } from './setup.js';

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

/** The history's new parts, or `undefined` if it already holds the recording. */
function remembered({ waveform, telephone }: Recording, history: History, takes: Arrays[]): LargeParts | undefined {
  const [fingerprint, checksum] = [heardBefore.inspect(telephone), checksumOf(waveform)];
  const earlier = [...takes, ...history.fingerprints()] as Fingerprint[];
  const isNew = heardBefore.score(fingerprint, earlier) >= heardBefore.threshold && !history.holds(checksum);
  return isNew ? history.adding(forStoring(fingerprint), checksum) : undefined;
}

async function isHuman(speech: Waveform, file: KnownFile): Promise<boolean> {
  const detector = await detectors.get(file);
  return detectorScore(detector, speech) >= detector.threshold;
}

/** Every check runs whatever the others find, so that the time taken does not give away a verdict that is withheld. */
export async function judge({ setup, id, audio, parts, heard, prompt }: Trial): Promise<Verdict> {
  const source = storedFor(id);
  const { templates, takes, model: modelId } = decodeVoiceprint(parts.voiceprint, source);
  const model = await modelNamed(setup, modelId, source);
  const recording = await analyse(audio);
  if ('problem' in recording) return { decision: unscored(recording.problem) };

  const { telephone, features } = recording;
  const { score, phraseMatched } = prompt
    ? checkAnswer(model, features, templates as WordTemplate[], prompt)
    : compare(model, features, templates)[0];
  if (!Number.isFinite(score)) throw new VoxproofError('NUMERICAL_FAILURE', `The score for "${id}" is ${score}`);
  // Only takes of the prompted words could be spliced into an answer, and each match risks a false rejection.
  const reusable = takes.filter(({ word }) => prompt?.includes(word[0]) ?? true);
  const history = setup.keepsHistory ? remembered(recording, new History(parts, heard, source), reusable) : undefined;

  const checks: [Reason, passed: boolean][] = [
    // Other words lower the score too, so it speaks of the voice only once the words are right.
    ['wrong-phrase', phraseMatched],
    ['voice-mismatch', score >= thresholdFor(model, setup.falseAcceptRate)],
    ['replay', !setup.keepsHistory || history !== undefined],
    ['synthetic', !setup.detector || (await isHuman(telephone, setup.detector))],
  ];
  release(recording, audio, parts.voiceprint);
  const reason = checks.find(([, passed]) => !passed)?.[0] ?? null;
  return { decision: { accepted: !reason, score, reason }, history: reason ? undefined : history };
}

import type { VocoderFrames } from '../../attack/attack.js';
import { analyse } from '../../attack/vocoder.js';
import { unique } from '../../runtime/collections.js';
import { parallelTakes } from '../plan/pairs.js';
import type { Plan, Recording } from '../plan/plan.js';
import { loadRecording } from '../recording-audio.js';
import type { Artefact, Workspace } from '../workspace.js';

export interface AnalysisShard {
  speaker: number;
}

/** A speaker's recordings as the vocoder describes them, so that each is analysed once for all targets. */
export interface Voice {
  /** Of the test and conversion rows, by id. */
  frames: Map<string, VocoderFrames>;
  /** By condition: the attack's survey of each test row, and the training rows that it holds for. */
  surveys: Map<string, { training: string[]; results: Int32Array[] }>;
}

export const voiceOf = (speaker: number): Artefact<Voice> => `voices/${speaker}`;

export function analysisShards({ conversionPairs }: Plan): AnalysisShard[] {
  return unique(conversionPairs.flatMap(({ source, target }) => [source, target])).map((speaker) => ({ speaker }));
}

export function framesOf(voice: Voice, { id }: Recording): VocoderFrames {
  return voice.frames.get(id) as VocoderFrames;
}

export function withSpeech(voice: Voice, recordings: Recording[]): Recording[] {
  return recordings.filter((recording) => framesOf(voice, recording).speech.includes(1));
}

export async function analyseVoice(workspace: Workspace, { speaker }: AnalysisShard): Promise<void> {
  const { speakers, conditions, conversionPairs, setup } = workspace.plan;
  const { test, conversion } = speakers[speaker].recordings;
  const voice: Voice = { frames: new Map(), surveys: new Map() };
  for (const recording of [...test, ...conversion]) {
    const audio = await loadRecording(recording);
    voice.frames.set(recording.id, analyse(audio, setup.attackSettings.vocoder));
    workspace.discard(audio);
  }

  const usable = withSpeech(voice, conversion);
  const isImpostor = conversionPairs.some(({ source }) => source === speaker);
  for (const condition of isImpostor && usable.length > 0
    ? conditions.filter(({ kind }) => kind === 'conversion')
    : []) {
    const attack = await workspace.tools.attack(condition.attack);
    if (attack.kind !== 'conversion' || !attack.survey) continue;
    // Surveyed for a target who recorded the same phrases, as nearly all do.
    const training = parallelTakes(usable, usable)
      .slice(0, condition.trainSize ?? undefined)
      .map(([own]) => own);
    const results = attack.survey(
      training.map((own) => framesOf(voice, own)),
      test.map((own) => framesOf(voice, own)),
    );
    voice.surveys.set(condition.id, { training: training.map(({ id }) => id), results });
  }
  await workspace.save(voiceOf(speaker), voice);
  workspace.discard(voice);
}

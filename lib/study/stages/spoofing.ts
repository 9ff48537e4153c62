import { join } from 'node:path';
import type { Spoof, Spoofer, VocoderFrames } from '../../attack/attack.js';
import type { Waveform } from '../../runtime/arrays.js';
import { chunked } from '../../runtime/collections.js';
import { deriveSeed } from '../../runtime/random.js';
import { exportedAudioName } from '../export/layout.js';
import { idOf, spoofId } from '../ids.js';
import { UNHEARD_REPLAY, type Condition, type Recording, type SpeakerPair } from '../plan/plan.js';
import { loadRecording, saveAudio } from '../recording-audio.js';
import type { Artefact, Workspace } from '../workspace.js';
import { observationsOf, observe } from './features.js';
import { scoreProbes, type Probe, type TrialBlock } from './scoring.js';

// The widest vector, since the vocoder puts an utterance in each lane. More would only leave the CPU's cache.
const BATCH_SIZE = 16;

export const exampleOf = ({ id }: Condition): Artefact<{ recording: Recording; audio: Waveform }> => `examples/${id}`;

export interface Spoofing {
  condition: Condition;
  pair: SpeakerPair;
  spoofer: Spoofer;
  framesOf: (recording: Recording) => VocoderFrames | Promise<VocoderFrames>;
  /** By test row. */
  surveys?: Int32Array[];
  onSpoof?: (recording: Recording, spoof: Spoof) => void;
}

/** Turns each of the source's test recordings into audio, and scores that audio as the target. */
export async function presentSpoofs(workspace: Workspace, spoofing: Spoofing): Promise<TrialBlock[]> {
  const { speakers, setup, example, exportFolder } = workspace.plan;
  const { condition, pair, surveys } = spoofing;
  const tests = speakers[pair.source].recordings.test;
  const target = idOf(speakers[pair.target].name);
  const originals = workspace.load(observationsOf(pair.source, 'test'));
  const isExamplePair =
    pair.target === example.target && (pair.source === example.source || pair.source === pair.target);
  const exampleTake = isExamplePair ? tests.find(({ phrase }) => phrase === example.phrase) : undefined;
  // Heard or not, a replay is the same audio.
  const seedName = condition.attack === UNHEARD_REPLAY ? 'replay' : condition.attack;

  const keep = async (recording: Recording, audio: Waveform): Promise<void> => {
    if (recording === exampleTake) await workspace.save(exampleOf(condition), { recording, audio });
    if (exportFolder)
      await saveAudio(join(exportFolder, exportedAudioName(spoofId(recording.id, target, condition.id))), audio);
  };

  const probes: Probe[] = [];
  for (const places of chunked([...tests.keys()], BATCH_SIZE)) {
    const recordings = places.map((place) => tests[place]);
    const spoofs = await spoofing.spoofer({
      seeds: recordings.map(({ id }) => deriveSeed(setup.seed, seedName, id, target)),
      audio: () => Promise.all(recordings.map(loadRecording)),
      frames: () => Promise.all(recordings.map(async (recording) => spoofing.framesOf(recording))),
      surveys: surveys && places.map((place) => surveys[place]),
    });
    for (const [index, place] of places.entries()) {
      const { audio } = spoofs[index];
      probes.push({
        recording: tests[place],
        place,
        observation: await observe(workspace.tools, audio, originals[place]),
      });
      spoofing.onSpoof?.(tests[place], spoofs[index]);
      await keep(tests[place], audio);
      workspace.discard(spoofs[index]);
    }
  }
  const blocks = await scoreProbes(workspace, condition, pair.source, probes, (phrase) => [
    { target: pair.target, phrase },
  ]);
  workspace.discard(probes.map(({ observation }) => observation));
  return blocks;
}

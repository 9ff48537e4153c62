import type { AttackSettings } from '../../attack/attack.js';
import type { ManifestRow, Role } from '../../corpus/manifest-row.js';
import type { SourceFile } from '../plugins.js';
import type { Recipe } from '../recipe.js';
import type { GenderGroup } from '../results/schema.js';

export interface Recording extends ManifestRow {
  id: string;
  digest: string;
  /** Relative to the manifest. */
  listedPath: string;
}

export interface Speaker {
  name: string;
  /** Trials stay within a group. */
  group: GenderGroup;
  recordings: Record<Role, Recording[]>;
}

/** One set of impostor trials. `stored` recordings are scored as they are; the other kinds make new audio. */
export interface Condition {
  id: string;
  attack: string;
  trainSize: number | null;
  kind: 'stored' | 'playback' | 'conversion';
}

/** Speakers, by their place in the plan. */
export interface SpeakerPair {
  source: number;
  target: number;
}

/** What a worker needs to make the study's systems, attacks and countermeasures. */
export interface Setup {
  recipe: Recipe;
  systems: (string | SourceFile)[];
  attackSettings: AttackSettings;
  impulseResponses: SourceFile[];
  model?: SourceFile;
  defences: boolean;
  detector?: SourceFile;
  countermeasures: SourceFile[];
  seed: number;
}

/** Everything that a study will do, as plain data. */
export interface Plan {
  setup: Setup;
  manifest: string;
  synthetic: boolean;
  speakers: Speaker[];
  /** The phrases that have test rows. */
  passPhrases: Set<string>;
  /** The baseline comes first. */
  conditions: Condition[];
  conversionPairs: SpeakerPair[];
  /** The target and phrase that the report plays, and the impostor who is converted. */
  example: SpeakerPair & { phrase: string };
  /** By system: thresholds from an earlier study. */
  fixedThresholds: Partial<Record<GenderGroup, number>>[];
  /** Where attack audio is saved, if anywhere. */
  exportFolder?: string;
}

export const BASELINE = 'none';
export const WRONG_PHRASE = 'wrong-phrase';
/** Replay of a recording that the verifier's history does not hold. */
export const UNHEARD_REPLAY = 'replay-unheard';

export function whereListed(manifest: string, { line }: ManifestRow): string {
  return line === undefined ? manifest : `${manifest}, line ${line}`;
}

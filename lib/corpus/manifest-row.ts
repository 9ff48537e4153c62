export type Gender = 'm' | 'f';

/** An `attack` row is a ready-made spoof, presented as its `speaker` saying its `phrase`. */
export type Role = 'background' | 'enrol' | 'test' | 'conversion' | 'attack';

export interface ManifestRow {
  /** Absolute. */
  path: string;
  speaker: string;
  /** Given in every row of a manifest, or in none. */
  gender?: Gender;
  phrase: string;
  session: string;
  role: Role;
  /** What made the recording, in `attack` rows. */
  attack?: string;
  /** The row's line in the manifest file, if it came from one. */
  line?: number;
}

export interface Manifest {
  /** The file or folder that errors name. */
  source: string;
  rows: ManifestRow[];
  /** True for a corpus that this package generated. */
  synthetic: boolean;
}

import type { InstructionSet } from 'voxproof/dsp';

/** What `--json` prints. All times are CPU seconds for one of a row's items. */
export interface Run {
  version: 1;
  command: string;
  machine: Machine;
  /** Wall-clock time of `import 'voxproof'` in a new process. */
  importSeconds?: number;
  rows: RowResult[];
}

export interface Machine {
  cpu: string;
  node: string;
  /** The instruction sets that were timed, fastest first, with one core's measured peak in float32. */
  sets: { name: InstructionSet; peakFlops: number }[];
}

export interface RowResult {
  id: string;
  title: string;
  flops?: number;
  /** Ours, on each of the machine's sets. */
  seconds: number[];
  rivals: Rival[];
}

export interface Rival {
  name: string;
  seconds: number;
  /** Its time over ours on the fastest set. Absent if the answers differ. */
  ratio?: number;
  target?: number;
  measure: string;
  /** The largest over the sets. */
  difference: number;
  tolerance: number;
}

export const IMPORT_LIMIT_SECONDS = 0.05;

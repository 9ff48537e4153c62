import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { instructionSet, supportedInstructionSets, type InstructionSet } from 'voxproof/dsp';
import { packagePath } from '../lib/runtime/package.js';
import type { Machine } from './results.js';

/** In the folder, ignored by Git, that holds all that the benchmark builds. */
export function buildPath(name: string): string {
  const folder = packagePath('build-bench');
  mkdirSync(folder, { recursive: true });
  return join(folder, name);
}

const COMPILER_FLAGS: Record<InstructionSet, string[]> = {
  avx512: ['-DLANES=16', '-mavx512f'],
  avx2: ['-DLANES=8', '-mavx2', '-mfma'],
  baseline: ['-DLANES=4'],
};

function peakFlops(set: InstructionSet): number {
  const program = buildPath(`peak-${set}`);
  const flags = ['-O2', '-ffp-contract=fast', ...COMPILER_FLAGS[set]];
  execFileSync('c++', [...flags, join(import.meta.dirname, 'peak.cc'), '-o', program]);
  return Number(execFileSync(program, { encoding: 'utf8' }));
}

/** The instruction set in use and, unless `quick`, AVX2 beside AVX-512. */
export function describeMachine(quick: boolean): Machine {
  const best = instructionSet();
  const sets = supportedInstructionSets().filter(
    (set) => set === best || (!quick && best === 'avx512' && set === 'avx2'),
  );
  return {
    cpu: cpus()[0].model,
    node: process.version,
    sets: sets.map((name) => ({ name, peakFlops: peakFlops(name) })),
  };
}

/** The best of five new processes. */
export function importSeconds(): number {
  const script = `const start = performance.now(); await import('voxproof'); console.log(performance.now() - start)`;
  const milliseconds = (): number =>
    parseFloat(
      execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: packagePath(''), encoding: 'utf8' }),
    );
  return Math.min(...Array.from({ length: 5 }, milliseconds)) / 1000;
}

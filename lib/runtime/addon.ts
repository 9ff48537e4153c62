import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { invalidArgument, messageOf, VoxproofError, type ErrorCode } from './error.js';
import { packagePath } from './package.js';

/** `baseline` is SSE2 on x86-64 and NEON on Arm. */
export type InstructionSet = 'avx512' | 'avx2' | 'baseline';

type Routine = (...args: never[]) => unknown;
type Addon = Record<string, Routine>;

const require = createRequire(import.meta.url);

/** The name of this system's folder in prebuilds/, such as linux-x64, linuxmusl-x64 or darwin-arm64. */
export function platformName(): string {
  const { familySync, MUSL } = require('detect-libc') as typeof import('detect-libc');
  return `${process.platform}${familySync() === MUSL ? MUSL : ''}-${process.arch}`;
}

function addonFolders(): string[] {
  const chosen = process.env.VOXPROOF_ADDON_FOLDER;
  return chosen ? [resolve(chosen)] : ['build/Release', `prebuilds/${platformName()}`].map(packagePath);
}

function loadAddon(name: InstructionSet): Addon {
  const bindings = require('bindings') as (options: object) => Addon;
  const root = resolve(packagePath(''));
  try {
    return bindings({
      bindings: `voxproof_${name}.node`,
      module_root: root,
      try: addonFolders().map((folder) => [folder, 'bindings']),
    });
  } catch (cause) {
    throw new VoxproofError(
      'ADDON_UNAVAILABLE',
      `voxproof's native core did not load on ${platformName()}. Install Python, make and a C++17 compiler ` +
        `(on Windows, Visual Studio with Clang), then build it with:\n  npm run compile --prefix "${root}"\n` +
        messageOf(cause),
      { cause },
    );
  }
}

/** The instruction sets that this CPU can run, fastest first. */
export function supportedInstructionSets(): InstructionSet[] {
  return loadAddon('baseline').supportedInstructionSets() as InstructionSet[];
}

/** The instruction set in use: the fastest, unless VOXPROOF_ISA names another. */
export function instructionSet(): InstructionSet {
  const supported = supportedInstructionSets();
  const forced = process.env.VOXPROOF_ISA?.trim().toLowerCase();
  const chosen = forced ? supported.find((name) => name === forced) : supported[0];
  if (!chosen) throw invalidArgument(`one that this CPU has (${supported.join(', ')})`, 'VOXPROOF_ISA', forced);
  return chosen;
}

let addon: Addon | undefined;

/** A routine of the native core, which loads at the first call. The core checks the arguments. */
export function nativeRoutine<Signature extends Routine>(name: string): Signature {
  return ((...args: never[]): unknown => {
    addon ??= loadAddon(instructionSet());
    try {
      return addon[name](...args);
    } catch (error) {
      const code = (error as { code?: ErrorCode } | undefined)?.code;
      throw code ? new VoxproofError(code, messageOf(error)) : error;
    }
  }) as Signature;
}

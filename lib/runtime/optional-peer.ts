import { VoxproofError } from './error.js';

/** Awaits the import of optional peers. If one is not installed, the error gives the line that installs them. */
export async function importOptional<Module>(
  purpose: string,
  packages: string,
  loading: Promise<Module>,
): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new VoxproofError(
      'MISSING_DEPENDENCY',
      `${purpose} needs an optional package: run "npm install ${packages}"`,
      { cause },
    );
  }
}

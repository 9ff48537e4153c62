import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** For `skipIf`: true unless every program, given by name or absolute path, is installed. CI fails on any skip. */
export function lacks(...programs: string[]) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return !programs.every((program) =>
    isAbsolute(program) ? existsSync(program) : folders.some((folder) => existsSync(join(folder, program))),
  );
}

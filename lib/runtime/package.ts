import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file that ships in the package, by its path from the package's root. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
}

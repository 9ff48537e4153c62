import { resolve } from 'node:path';
import { quoted } from '../runtime/error.js';
import type { Cells, Column } from './manifest-csv.js';
import type { Gender, ManifestRow, Role } from './manifest-row.js';

/** A recording whose role may be yet to assign. */
export type Listing = Omit<ManifestRow, 'role'> & { role?: Role };

const GENDERS = new Map<string, Gender>([
  ['m', 'm'],
  ['male', 'm'],
  ['f', 'f'],
  ['female', 'f'],
]);

const ROLES = new Map<string, Role>([
  ['background', 'background'],
  ['enrol', 'enrol'],
  ['enroll', 'enrol'],
  ['enrolment', 'enrol'],
  ['enrollment', 'enrol'],
  ['test', 'test'],
  ['conversion', 'conversion'],
  ['attack', 'attack'],
]);

/** What people write in the `attack` column of a real recording. */
const NO_ATTACK = /^(-|none|bona ?fide|genuine|n\/?a)$/i;

/** The attack of `attack` rows that name none. */
const UNNAMED_ATTACK = 'listed';

/** A row's meaning, or its faults. `required` are the columns that it must fill; `folder` is where its path starts. */
export function parseListing(cells: Cells, required: readonly Column[], folder: string): Listing | string[] {
  const attack = cells.attack === undefined || NO_ATTACK.test(cells.attack) ? undefined : cells.attack;
  const roleText = cells.role ?? (attack && 'attack');
  const role = ROLES.get(roleText?.toLowerCase() ?? '');
  const gender = GENDERS.get(cells.gender?.toLowerCase() ?? '');

  const faults = required
    .filter((column) => (column === 'role' ? roleText : cells[column]) === undefined)
    .map((column) => `the ${column} is missing`);
  if (cells.gender && !gender) faults.push(`the gender is ${quoted(cells.gender)}; expected m or f`);
  if (roleText && !role) {
    faults.push(`the role is ${quoted(roleText)}; expected background, enrol, test, conversion or attack`);
  }
  if (attack && role && role !== 'attack')
    faults.push(`it names the attack ${quoted(attack)}, but its role is ${role}`);
  if (faults.length > 0) return faults;

  // An accented letter, and a space, can each be stored in two ways that look alike.
  const name = (text = ''): string => text.normalize().replaceAll('\u00a0', ' ');
  return {
    path: resolve(folder, (cells.path ?? '').replaceAll('\\', '/')),
    speaker: name(cells.speaker),
    ...(gender && { gender }),
    phrase: name(cells.phrase),
    session: name(cells.session),
    ...(role && { role }),
    ...(role === 'attack' && { attack: name(attack ?? UNNAMED_ATTACK) }),
  };
}

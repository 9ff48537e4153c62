import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { VoxproofError } from '../runtime/error.js';
import { MAX_THREADS } from '../runtime/pool.js';

/** Parsers for commander's options. */
export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

export function finiteNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number, such as 0.5.');
}

export function listOf<Item>(parseItem: (text: string) => Item): (text: string) => Item[] {
  return (text) => {
    const items = text.split(',').filter((item) => item.trim() !== '');
    if (items.length === 0) throw new InvalidArgumentError('Expected one or more values, separated by commas.');
    return items.map((item) => parseItem(item.trim()));
  };
}

export const seed = integer(0, 2 ** 32 - 1);

export function threadsOption(): Option {
  return new Option('--threads <n>', 'worker threads (default: all usable cores)').argParser(integer(1, MAX_THREADS));
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'seed for all randomness').argParser(seed).default(1);
}

export function overwriteOption(): Option {
  return new Option('--overwrite', "replace another study's results in --out");
}

/** For a command that writes one file, and has --force. */
export function checkMayWrite(path: string, { force }: { force?: boolean }): void {
  if (!force && existsSync(resolve(path)))
    throw new VoxproofError('OUTPUT_EXISTS', `${path} exists. Add --force to replace it`);
}

import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import type { Countermeasure } from '../defence/countermeasure.js';
import { messageOf, problemsError, VoxproofError } from '../runtime/error.js';
import type { System } from '../speaker/system.js';

/** A user's file. The digest ties a study's work to its content. */
export interface SourceFile {
  path: string;
  digest: string;
}

export function isModulePath(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name.trim());
}

const method = z.custom((value) => typeof value === 'function', 'expected a function');
const name = z.string().min(1);

const systemShape = z.object({
  name,
  textIndependent: z.boolean().optional(),
  trainsByGender: z.boolean().optional(),
  extract: method.optional(),
  train: method.optional(),
  enrol: method,
  score: method,
});

const countermeasureShape = z.object({ name, threshold: z.number(), inspect: method, score: method });

/** The module's default export, with each method made to name the file when it throws. */
async function importPlugin({ path, digest }: SourceFile, shape: z.ZodType<Record<string, unknown>>): Promise<unknown> {
  let plugin: unknown;
  try {
    // The query makes a long-lived thread load an edited file afresh.
    plugin = ((await import(`${pathToFileURL(path).href}?${digest}`)) as { default?: unknown }).default;
  } catch (cause) {
    throw new VoxproofError('INVALID_PLUGIN', `Cannot load ${path}: ${messageOf(cause)}`, { cause });
  }
  const checked = shape.safeParse(plugin);
  if (!checked.success) {
    const problems = checked.error.issues.map(
      (issue) => `${path}: ${issue.path.join('.') || 'default export'}: ${issue.message}`,
    );
    throw problemsError('INVALID_PLUGIN', problems);
  }
  const guard =
    (field: string, run: (...args: unknown[]) => unknown) =>
    async (...args: unknown[]) => {
      try {
        return await run.apply(plugin, args);
      } catch (cause) {
        throw new VoxproofError('PLUGIN_FAILED', `${path}: ${field} failed: ${messageOf(cause)}`, { cause });
      }
    };
  return Object.fromEntries(
    Object.entries(checked.data).map(([field, value]) => [
      field,
      typeof value === 'function' ? guard(field, value as () => unknown) : value,
    ]),
  );
}

export async function importSystem(file: SourceFile): Promise<System> {
  return (await importPlugin(file, systemShape)) as System;
}

export async function importCountermeasure(file: SourceFile): Promise<Countermeasure> {
  return (await importPlugin(file, countermeasureShape)) as Countermeasure;
}

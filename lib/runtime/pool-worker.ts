import { VoxproofError, type ErrorCode } from './error.js';

export interface Job {
  moduleUrl: string;
  name: string;
  input: unknown;
}

/** Cloning an error between threads drops its class and code, so ours travel as data. */
export type Outcome = { output: unknown } | { code: ErrorCode; message: string };

type JobModule = Record<string, (input: unknown) => unknown>;

const modules = new Map<string, JobModule>();

export default async function runJob({ moduleUrl, name, input }: Job): Promise<Outcome> {
  const jobs = modules.get(moduleUrl) ?? ((await import(moduleUrl)) as JobModule);
  modules.set(moduleUrl, jobs);
  try {
    return { output: await jobs[name](input) };
  } catch (error) {
    if (error instanceof VoxproofError) return { code: error.code, message: error.message };
    throw error;
  }
}

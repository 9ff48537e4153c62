import { inspect } from 'node:util';

/** Stable: programs may branch on these. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'LIMIT_EXCEEDED'
  | 'NUMERICAL_FAILURE'
  | 'ABORTED'
  | 'FILE_UNREADABLE'
  | 'FILE_UNWRITABLE'
  | 'OUTPUT_EXISTS'
  | 'UNSUPPORTED_AUDIO'
  | 'DAMAGED_AUDIO'
  | 'UNUSABLE_SPEECH'
  | 'INVALID_MANIFEST'
  | 'INVALID_RECIPE'
  | 'INVALID_SCORES'
  | 'INVALID_RESULTS'
  | 'INVALID_MODEL'
  | 'INVALID_VOICEPRINT'
  | 'INVALID_PLUGIN'
  | 'PLUGIN_FAILED'
  | 'INCONSISTENT_TAKES'
  | 'ALREADY_ENROLLED'
  | 'NOT_ENROLLED'
  | 'LOCKED'
  | 'CLOSED'
  | 'UNKNOWN_MODEL'
  | 'STORE_FAILED'
  | 'QUEUE_UNAVAILABLE'
  | 'WORKER_FAILED'
  | 'MISSING_DEPENDENCY'
  | 'ADDON_UNAVAILABLE'
  | 'INTERNAL';

export class VoxproofError extends Error {
  override readonly name = 'VoxproofError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Any value, on one short line, for a message. */
export function shown(value: unknown): string {
  return inspect(value, { depth: 0, maxArrayLength: 4, maxStringLength: 60, breakLength: Infinity });
}

export function invalidArgument(expected: string, name: string, received: unknown): VoxproofError {
  return new VoxproofError('INVALID_ARGUMENT', `Expected ${expected} for ${name} but received ${shown(received)}`);
}

/** Users' text, short and free of control characters, for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SHOWN_PROBLEMS = 20;

/** One error for many faults, so that a user can mend them in one go. */
export function problemsError(code: ErrorCode, problems: readonly string[]): VoxproofError {
  const hidden = problems.length - SHOWN_PROBLEMS;
  const lines = hidden > 0 ? [...problems.slice(0, SHOWN_PROBLEMS), `and ${hidden} more`] : problems;
  return new VoxproofError(code, lines.join('\n'));
}

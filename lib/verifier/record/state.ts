import { VoxproofError } from '../../runtime/error.js';

/** Covers the state and the names of a record's other parts. */
const RECORD_VERSION = 1;

export interface VoiceprintSummary {
  /** The id of the model that made the voiceprint. */
  model: string;
  /** The words that a challenge draws from. `null` for a fixed pass-phrase. */
  words: string[] | null;
}

export interface OpenChallenge {
  token: string;
  /** Indices into the enrolled words. */
  prompt: number[];
  expiresAt: number;
}

/** The small part of a record, which every attempt rewrites. Times are milliseconds since 1970. */
export interface State extends VoiceprintSummary {
  /** Random, and new with each voiceprint. */
  enrolment: string;
  enrolledAt: number;
  /** How many recordings have ever entered the history. */
  heard: number;
  /** Failed attempts since the last accepted one. */
  failures: number;
  lockedUntil: number;
  challenge?: OpenChallenge;
  /** Makes each write differ from the last, so that no database can skip it. */
  writes?: number;
}

export function encodeState(state: State): Uint8Array {
  return Buffer.from(JSON.stringify({ ...state, writes: (state.writes ?? 0) + 1, version: RECORD_VERSION }));
}

const decoder = new TextDecoder();

export function decodeState(bytes: Uint8Array): State {
  let state: State & { version: number };
  try {
    state = JSON.parse(decoder.decode(bytes)) as typeof state;
  } catch {
    throw new VoxproofError('STORE_FAILED', 'A record is damaged: delete its id and enrol it again');
  }
  if (state.version === RECORD_VERSION) return state;
  throw new VoxproofError(
    'STORE_FAILED',
    `A record has version ${state.version}, and this release reads version ${RECORD_VERSION}: upgrade voxproof`,
  );
}

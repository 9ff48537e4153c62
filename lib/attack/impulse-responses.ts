import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeAudio } from '../audio/index.js';
import { resample, signalLevel } from '../dsp/index.js';
import { SPEECH_RATE } from '../runtime/arrays.js';
import { VoxproofError } from '../runtime/error.js';
import { unreadable } from '../runtime/files.js';
import type { ImpulseResponses } from './channel/channel.js';
import { atLevel } from './level.js';

const STAGES = ['loudspeakers', 'rooms', 'microphones'] as const;
const AUDIO_FILE = /^[^.].*\.(wav|flac|aiff?)$/i;
const MAX_SECONDS = 30;
// A response may start at its peak, and resampling spreads a peak to both sides.
const PADDING_SECONDS = 0.005;

async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (cause) {
    throw unreadable(folder, cause);
  }
}

/** One list of paths for each of STAGES. */
async function filesByStage(folder: string): Promise<string[][]> {
  const names = await namesIn(folder);
  const files: string[][] = [];
  for (const stage of STAGES) {
    const name = names.find((candidate) => candidate.toLowerCase() === stage);
    if (!name) {
      throw new VoxproofError(
        'FILE_UNREADABLE',
        `${folder} has no ${stage}/ folder. Impulse responses go in its loudspeakers/, rooms/ and microphones/`,
      );
    }
    const responses = (await namesIn(join(folder, name))).filter((file) => AUDIO_FILE.test(file));
    if (responses.length === 0) {
      throw new VoxproofError('FILE_UNREADABLE', `${join(folder, name)} holds no WAV, FLAC or AIFF impulse response`);
    }
    files.push(responses.map((file) => join(folder, name, file)));
  }
  return files;
}

async function loadResponse(path: string): Promise<Float32Array> {
  const { samples, sampleRate } = await decodeAudio({ path }, { maxSeconds: MAX_SECONDS });
  if (signalLevel(samples).peak === 0) {
    throw new VoxproofError('DAMAGED_AUDIO', `The impulse response ${path} is silent`);
  }
  const padding = Math.ceil(PADDING_SECONDS * sampleRate);
  const padded = new Float32Array(samples.length + 2 * padding);
  padded.set(samples, padding);
  return atLevel(resample({ samples: padded, sampleRate }, SPEECH_RATE).samples, 1);
}

/** Every file that `loadImpulseResponses` reads. */
export async function listImpulseResponses(folder: string): Promise<string[]> {
  return (await filesByStage(folder)).flat();
}

/** Reads a folder that holds loudspeakers/, rooms/ and microphones/. */
export async function loadImpulseResponses(folder: string): Promise<ImpulseResponses> {
  const stages = await filesByStage(folder);
  const [loudspeakers, rooms, microphones] = await Promise.all(
    stages.map((paths) => Promise.all(paths.map(loadResponse))),
  );
  return { loudspeakers, rooms, microphones };
}

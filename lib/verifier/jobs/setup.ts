import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { VoxproofError } from '../../runtime/error.js';
import {
  bundledModelPath,
  encodeSpeakerModel,
  readSpeakerModel,
  type SpeakerModel,
} from '../../speaker/default/index.js';
import type { Defences } from '../options.js';

export interface ModelFile {
  path: string;
  id: string;
  /** Of the whole file, as two files with one id may hold different detectors. */
  digest: string;
}

/** What a thread must know of the verifier that sent a job. The first model enrols. */
export interface Setup {
  models: ModelFile[];
  falseAcceptRate: number;
  defences: Defences;
}

const MODELS_A_THREAD = 32;

const loaded = new LRUCache<string, SpeakerModel>({ max: MODELS_A_THREAD });

/** Also keeps the model for this thread's later jobs. */
export async function loadModel(path = bundledModelPath): Promise<ModelFile> {
  const model = await readSpeakerModel(path);
  const digest = createHash('sha256').update(encodeSpeakerModel(model)).digest('base64');
  loaded.set(digest, model);
  return { path, id: model.id, digest };
}

export async function modelFrom({ path, digest }: ModelFile): Promise<SpeakerModel> {
  if (!loaded.has(digest)) await loadModel(path);
  const model = loaded.get(digest);
  if (model) return model;
  throw new VoxproofError('INVALID_MODEL', `${path} has changed since the verifier was created: create it again`);
}

/** The model that made a voiceprint, which errors call `source`. */
export function modelNamed({ models }: Setup, id: string, source: string): Promise<SpeakerModel> {
  const file = models.find((model) => model.id === id);
  if (file) return modelFrom(file);
  throw new VoxproofError(
    'UNKNOWN_MODEL',
    `Cannot use ${source}: model ${id} made it, and this verifier has only ${models.map((model) => model.id).join(', ')}. ` +
      'Add that model\'s file to the option "model", or enrol again',
  );
}

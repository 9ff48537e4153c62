import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { bundledDetectorPath, readDetector, type DetectorModel } from '../../defence/detector/model-file.js';
import { VoxproofError } from '../../runtime/error.js';
import { bundledModelPath, readSpeakerModel, type SpeakerModel } from '../../speaker/default/index.js';

/** A model's or a detector's file, and the id of what it held when the verifier was created. */
export interface KnownFile {
  path: string;
  id: string;
}

/** What a thread must know of the verifier that sent a job. */
export interface Setup {
  /** The first one enrols. */
  models: KnownFile[];
  /** Absent if that defence is off. */
  detector?: KnownFile;
  keepsHistory: boolean;
  falseAcceptRate: number;
}

const FILES_A_THREAD = 32;

/** Reads each file once a thread. */
class FileCache<Content extends object> {
  readonly #contents = new LRUCache<string, Content>({ max: FILES_A_THREAD });

  constructor(
    private readonly read: (path: string) => Promise<Content>,
    private readonly idOf: (content: Content) => string,
  ) {}

  async load(path: string): Promise<KnownFile> {
    const content = await this.read(path);
    const id = this.idOf(content);
    this.#contents.set(id, content);
    return { path, id };
  }

  async get({ path, id }: KnownFile): Promise<Content> {
    if (!this.#contents.has(id)) await this.load(path);
    const content = this.#contents.get(id);
    if (content) return content;
    throw new VoxproofError('INVALID_MODEL', `${path} has changed since the verifier was created: create it again`);
  }
}

function detectorId({ layers, threshold }: DetectorModel): string {
  const hash = createHash('sha256').update(String(threshold));
  for (const { weights, bias } of layers) hash.update(weights.data).update(bias);
  return hash.digest('base64');
}

export const models = new FileCache(readSpeakerModel, ({ id }) => id);
export const detectors = new FileCache(readDetector, detectorId);

export const loadModel = (path = bundledModelPath): Promise<KnownFile> => models.load(path);
export const loadDetector = (path = bundledDetectorPath): Promise<KnownFile> => detectors.load(path);

/** The model that made a voiceprint, which errors call `source`. */
export function modelNamed(setup: Setup, id: string, source: string): Promise<SpeakerModel> {
  const file = setup.models.find((model) => model.id === id);
  if (file) return models.get(file);
  const known = setup.models.map((model) => model.id).join(', ');
  throw new VoxproofError(
    'UNKNOWN_MODEL',
    `Cannot use ${source}: model ${id} made it, and this verifier has only ${known}. ` +
      'Add that model\'s file to the option "model", or enrol again',
  );
}

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { messageOf, VoxproofError } from '../runtime/error.js';
import { unreadable, writeWhole } from '../runtime/files.js';
import { release } from '../runtime/memory.js';
import { decodeArtefact, encodeArtefact } from './artefact-codec.js';
import { digestOf } from './digest.js';
import type { Plan } from './plan/plan.js';
import { createTools, type Tools } from './tools.js';

const CACHE_BYTES = 128 * 2 ** 20;

/** Names a file of a study's work, and the type of what it holds. */
export type Artefact<Content> = string & { content?: Content };

function encode(name: string, content: unknown): Buffer {
  try {
    return encodeArtefact(content);
  } catch (cause) {
    throw new VoxproofError('PLUGIN_FAILED', `Cannot store ${name}, which must be plain data: ${messageOf(cause)}`, {
      cause,
    });
  }
}

function readArtefact(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** A study's plan and the files of its finished work, in a folder named after all of its inputs. */
export class Workspace {
  readonly #folder: string;
  readonly #evicted: Buffer[] = [];
  readonly #recent = new LRUCache<string, { content: unknown; bytes: Buffer }>({
    maxSize: CACHE_BYTES,
    dispose: ({ bytes }) => this.#evicted.push(bytes),
  });

  private constructor(
    readonly planPath: string,
    readonly plan: Plan,
    readonly tools: Tools,
  ) {
    this.#folder = dirname(planPath);
  }

  static async create(folder: string, plan: Plan, tools: Tools): Promise<Workspace> {
    // Named by content, so that a worker never takes the plan of an earlier run for this one.
    const bytes = encodeArtefact(plan);
    const planPath = join(folder, `plan-${digestOf(bytes)}`);
    await writeWhole(planPath, bytes);
    return new Workspace(planPath, plan, tools);
  }

  static async open(planPath: string): Promise<Workspace> {
    const plan = decodeArtefact(readArtefact(planPath)) as Plan;
    return new Workspace(planPath, plan, await createTools(plan.setup));
  }

  has(name: Artefact<unknown>): boolean {
    return existsSync(join(this.#folder, name));
  }

  async save<Content>(name: Artefact<Content>, content: Content): Promise<void> {
    // A shard that was delivered twice can outlast its study. What it saved then would pass for finished work.
    if (!existsSync(this.planPath))
      throw new VoxproofError('ABORTED', `${this.#folder} has gone: a study in the same folder has ended`);
    const bytes = encode(name, content);
    await writeWhole(join(this.#folder, name), bytes);
    release(bytes);
  }

  /** For what is read once. */
  read<Content>(name: Artefact<Content>): Content {
    return decodeArtefact(readArtefact(join(this.#folder, name))) as Content;
  }

  /** For what many shards read. */
  load<Content>(name: Artefact<Content>): Content {
    const kept = this.#recent.get(name);
    if (kept) return kept.content as Content;
    const bytes = readArtefact(join(this.#folder, name));
    const content = decodeArtefact(bytes) as Content;
    this.#recent.set(name, { content, bytes }, { size: bytes.length });
    return content;
  }

  /** Frees arrays that the study has finished with, unless a user's module may still hold them. */
  discard(...data: unknown[]): void {
    if (!this.tools.hasPlugins) release(data);
  }

  /** Only between shards is nothing that has left the cache still in use. */
  endShard(): void {
    this.discard(this.#evicted.splice(0));
  }
}

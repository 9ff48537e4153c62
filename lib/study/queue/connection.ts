import type * as BullMq from 'bullmq';
import type { Redis, RedisOptions } from 'ioredis';
import { messageOf, VoxproofError } from '../../runtime/error.js';
import { importOptional } from '../../runtime/optional-peer.js';
import type { ShardJob } from '../jobs.js';

export const QUEUE_NAME = 'voxproof-shards';

export interface QueuedShard extends ShardJob {
  /** Tells a coordinator's own failed jobs from those of other runs. */
  run: string;
  /** The coordinator's version of voxproof, which the worker must share. */
  version: string;
}

const CONNECT_TIMEOUT_MS = 5000;

export interface QueueConnection {
  bullmq: typeof BullMq;
  redis: Redis;
  /** The server's address without its password, for messages. */
  address: string;
}

/** Fails at once if Redis does not answer. Once connected, it reconnects by itself. */
export async function connectToQueue(url: string, options: RedisOptions): Promise<QueueConnection> {
  const parsed = URL.parse(url);
  if (!parsed || !['redis:', 'rediss:'].includes(parsed.protocol)) {
    throw new VoxproofError('INVALID_ARGUMENT', 'Expected a URL such as redis://host:6379 for queue');
  }
  const address = `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
  const [bullmq, { Redis }] = await importOptional(
    'A distributed study',
    'bullmq ioredis',
    Promise.all([import('bullmq'), import('ioredis')]),
  );

  const redis = new Redis(url, { ...options, lazyConnect: true, disconnectTimeout: 0 });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${CONNECT_TIMEOUT_MS / 1000} s`)), CONNECT_TIMEOUT_MS);
      redis.on('error', reject).connect().then(resolve, reject);
    });
  } catch (cause) {
    redis.disconnect();
    throw new VoxproofError(
      'QUEUE_UNAVAILABLE',
      `Cannot reach Redis at ${address}: ${messageOf(cause) || 'the connection was refused'}`,
      { cause },
    );
  } finally {
    clearTimeout(timer);
  }
  return { bullmq, redis, address };
}

// Each feature that needs an optional peer names the command that installs it, before it connects to anything.
import assert from 'node:assert/strict';
import { createVerifier } from 'voxproof';
import { decodeAudio } from 'voxproof/audio';
import { startWorker } from 'voxproof/study';

const missing = (packages) => ({ code: 'MISSING_DEPENDENCY', message: new RegExp(`"npm install ${packages}"`) });

await assert.rejects(createVerifier({ store: 'postgres://127.0.0.1:0/none' }), missing('pg'));
await assert.rejects(startWorker({ queue: 'redis://127.0.0.1:0' }), missing('bullmq ioredis'));
await assert.rejects(decodeAudio({ path: 'tone.m4a' }), missing('@audio/decode-aac'));

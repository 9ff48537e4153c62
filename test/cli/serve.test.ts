import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { readDetector, writeDetector } from '../../lib/defence/index.js';
import { bearer, clientOf, formOf, KEYS, startUpload } from '../service/client.js';
import { cliPath, voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { noPostgres, storePlaces } from '../verifier/places.js';
import { range, say, takesOf, tally } from '../verifier/voices.js';

const folder = scratchFolders();
const places = storePlaces();
const WITH_KEYS = { VOXPROOF_API_KEY: KEYS.apiKey, VOXPROOF_VERIFY_KEY: KEYS.verifyKey };

// It lets the tests' synthetic voices pass.
const detector = join(folder(), 'detector');
await writeDetector(detector, { ...(await readDetector()), threshold: -1e30 });

async function serve(cwd: string, env = {}) {
  const args = [cliPath, 'serve', '--port', '0', '--threads', '1', '--detector', detector];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, VOXPROOF_API_KEY: undefined, ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  const ended = once(child, 'close');
  await Promise.race([once(child.stderr, 'data'), ended]);
  expect(output.stderr).toMatch(/^Serving http:\/\/127\.0\.0\.1:/);
  return { child, output, ended, url: /http:[^ ]*\d/.exec(output.stderr)![0] };
}

describe('voxproof serve', () => {
  it('needs no set-up, and keeps its key and its enrolments through a kill', async () => {
    const cwd = folder();
    const first = await serve(cwd);
    const keyFile = join(cwd, 'voxproof.key');
    const key = readFileSync(keyFile, 'utf8').trim();
    expect(statSync(keyFile).mode & 0o777).toBe(0o600);
    expect((await clientOf(first.url, key).post('/v1/enroll?id=alice', formOf(takesOf('alice')))).status).toBe(201);
    first.child.kill('SIGKILL');
    await first.ended;
    expect(first.output.stderr).toContain('voxproof.key');
    expect(first.output.stdout + first.output.stderr).not.toContain(key);

    const second = await serve(cwd);
    expect((await clientOf(second.url, key).verify('alice', say('alice', 0))).accepted).toBe(true);
  });

  it('finishes an upload after SIGTERM, refuses new requests, and waits for no idle connection', async () => {
    const cwd = folder();
    const { child, url, output, ended } = await serve(cwd, WITH_KEYS);
    const full = clientOf(url, KEYS.apiKey);
    await full.post('/v1/enroll?id=alice', formOf(takesOf('alice')));
    connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
    const { sending, answer } = startUpload(`${url}/v1/verify?id=alice`, bearer(KEYS.verifyKey));
    const eventually = (read) => expect.poll(read, { timeout: 20_000 });
    await eventually(async () => (await full.get('/metrics')).body).toMatch(/body_bytes{key="verify"} [1-9]/);

    child.kill('SIGTERM');
    await eventually(async () => (await full.get('/ready')).status).toBe(503);
    expect((await full.get('/v1/enrolment?id=alice')).code).toBe('CLOSED');
    sending.end(encodeWav(say('alice', 0)));
    expect((await answer).body.accepted).toBe(true);
    expect(await ended).toEqual([0, null]);
    const lines = output.stdout.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line)).at(-1)).toMatchObject({ outcome: 'accepted' });
    expect(existsSync(join(cwd, 'voxproof.key'))).toBe(false);
  });

  it('says why it cannot start', async () => {
    const { port } = new URL((await serve(folder())).url);
    const failure = async (args: string[], env = {}) => {
      const { status, stderr } = await voxproof(['serve', '--threads', '1', ...args], { cwd: folder(), env });
      return `${status} ${stderr}`;
    };
    expect(await failure(['--port', port])).toMatch(/^2 error: .*--port.*address already in use/);
    expect(await failure(['--port', port], { VOXPROOF_API_KEY: '' })).toMatch(
      /^2 error: .*16 or more.*VOXPROOF_API_KEY/,
    );
  });

  it.skipIf(noPostgres)('accepts a recording once when two replicas on PostgreSQL get it together', async () => {
    const env = { ...WITH_KEYS, VOXPROOF_STORE: await places.postgres() };
    const servers = await Promise.all(range(2).map(() => serve(folder(), env)));
    const replicas = servers.map(({ url }) => clientOf(url, KEYS.apiKey));
    await replicas[0].post('/v1/enroll?id=alice', formOf(takesOf('alice')));
    for (const audio of range(10).map((take) => say('alice', take))) {
      const decisions = await Promise.all(replicas.map((replica) => replica.verify('alice', audio)));
      expect(tally(decisions)).toEqual({ accepted: 1, replay: 1 });
    }
  });
});

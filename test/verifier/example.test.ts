import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { noTestData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';
import { realWord } from './voices.js';

const folder = scratchFolders();
const example = fileURLToPath(new URL('../../examples/web-backend.js', import.meta.url));

it.skipIf(noTestData)('the web backend signs a real speaker up and logs them in, with every default', async () => {
  const server = spawn(process.execPath, [example], { cwd: folder(), env: { ...process.env, PORT: '0' } });
  onTestFinished(() => void server.kill('SIGKILL'));
  const origin = String(await once(server.stdout, 'data')).trim();
  const post = async (path: string, body: FormData | Buffer) =>
    (await fetch(origin + path, { method: 'POST', body })).status;
  const recording = (speaker: string, take: number) => readFileSync(realWord(speaker, 'record', take));

  const form = new FormData();
  for (const take of [1, 4, 7]) form.append('take', new Blob([recording('s01', take)]));
  expect([await post('/signup/sam', form), await post('/signup/sam', form)]).toEqual([201, 409]);
  expect(await post('/login/sam', recording('s01', 2))).toBe(200);
  expect(await post('/login/sam', recording('s01', 2))).toBe(401);
  expect(await post('/login/sam', recording('s02', 2))).toBe(401);
  expect(await post('/login/sam', Buffer.from('not audio at all'))).toBe(415);
  expect(await post('/signup/kim', Buffer.from('not a form'))).toBe(400);

  server.kill('SIGTERM');
  expect(await once(server, 'exit')).toEqual([0, null]);
});

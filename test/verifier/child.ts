import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const entry = new URL('../../dist/index.js', import.meta.url).href;

/** A process of its own, in which the built package is `voxproof` and `input` is given. */
export function startScript(body: string, input?: unknown) {
  const script = `import * as voxproof from '${entry}'; const input = ${JSON.stringify(input)}; ${body}`;
  return spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: ['ignore', 'pipe', 'inherit'] });
}

export async function runScript(body: string, input?: unknown) {
  const child = startScript(body, input);
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { stdout: stdout.trim(), status };
}

import type { FastifyInstance } from 'fastify';
import { readBytes } from '../runtime/files.js';
import { packagePath } from '../runtime/package.js';

const FILES = {
  'page.css': 'text/css',
  'page.js': 'text/javascript',
  'microphone.js': 'text/javascript',
  'capture-worklet.js': 'text/javascript',
};

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const readAsset = (name: string): Promise<Buffer> => readBytes(packagePath(`assets/service/${name}`));

/** The page that enrols and verifies from the microphone. It holds no secret, and asks for a key. */
export async function addPage(app: FastifyInstance): Promise<void> {
  const html = await readAsset('index.html');
  app.get('/', (request, reply) => {
    // The page's links are relative, so under a prefix its address must end with a slash.
    const [path] = request.url.split('?');
    if (!path.endsWith('/')) return reply.redirect(`./${path.split('/').at(-1)}/`);
    return reply.type('text/html; charset=utf-8').header('content-security-policy', CONTENT_SECURITY_POLICY).send(html);
  });
  for (const [name, type] of Object.entries(FILES)) {
    const content = await readAsset(name);
    app.get(`/${name}`, (_request, reply) => reply.type(`${type}; charset=utf-8`).send(content));
  }
}

import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { Registry } from 'prom-client';
import { Dispatcher } from './dispatcher.js';
import { sendError } from './errors.js';
import { openApiDocument } from './openapi.js';
import { OPERATIONS } from './operations.js';
import type { ServiceOptions } from './options.js';
import { addPage } from './page.js';
import { limitUnreadBody } from './upload.js';

const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

/** The service's routes, as a Fastify plug-in. Its hooks, parsers and error handler stay within it. */
export async function voxproofService(app: FastifyInstance, options: ServiceOptions): Promise<void> {
  const { verifier, registry = new Registry() } = options;
  const dispatcher = new Dispatcher(options, registry);
  if (options.verifyKey !== undefined) await dispatcher.decoys.learnFrom(verifier);

  // A body stays unread until its route asks for it.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, stream, done) => done(null, stream));
  app.setErrorHandler((error, request, reply) => void sendError(error, request, reply));
  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers(HEADERS);
    done();
  });
  app.addHook('onResponse', (request, _reply, done) => {
    limitUnreadBody(request.raw);
    done();
  });
  app.addHook('preClose', async () => {
    // Fastify fails a hook that outlasts `pluginTimeout`. Closing its server then waits for the requests that are left.
    const { pluginTimeout } = app.initialConfig;
    const patience = pluginTimeout ? [setTimeout(pluginTimeout / 2, undefined, { ref: false })] : [];
    await Promise.race([dispatcher.close(), ...patience]);
  });

  for (const [name, operation] of Object.entries(OPERATIONS)) {
    const { method, path: url } = operation;
    app.route({ method, url, handler: (_request, reply) => dispatcher.dispatch(name, operation, reply) });
  }

  app.get('/health', () => ({ status: 'ok' }));
  // Anyone may ask, so all who do at one time share one read of the store.
  let probe: Promise<unknown> | undefined;
  app.get('/ready', async () => {
    dispatcher.checkOpen();
    await (probe ??= verifier.inspect('voxproof readiness probe').finally(() => (probe = undefined)));
    return { status: 'ready' };
  });
  // The counts of decisions would tell an impostor why each attempt failed.
  app.get('/metrics', (request, reply) => {
    dispatcher.authorise(request);
    reply.type(registry.contentType);
    return registry.metrics();
  });
  const document = openApiDocument();
  app.get('/openapi.json', () => document);
  await addPage(app);
}

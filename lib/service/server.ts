import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { fastify, LogController, type FastifyInstance, type FastifyServerOptions } from 'fastify';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { errorBody, Refusal, sendError, statusOf } from './errors.js';
import type { ServiceOptions } from './options.js';
import { voxproofService } from './plugin.js';
import { limitUnreadBody } from './upload.js';

const HEADERS_MS = 10_000;
const SILENCE_MS = 120_000;
const MAX_CONNECTIONS = 10_000;

/** For a request that Node's parser gave up on, and so reached no route. */
function refuseConnection({ code }: NodeJS.ErrnoException, socket: Socket): void {
  const refusal =
    code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? new Refusal('REQUEST_TIMEOUT', `The headers took over ${HEADERS_MS / 1000} s to arrive`)
      : new Refusal('INVALID_ARGUMENT', `The request is not valid HTTP (${code}): is its URL percent-encoded?`);
  const [status, body] = [statusOf(refusal.code), JSON.stringify(errorBody(refusal))];
  const headers = `Content-Type: application/json\r\nContent-Length: ${body.length}\r\nConnection: close`;
  if (socket.writable) socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
  socket.destroy();
}

/** A Fastify server that holds only the service. Call `listen` on it. */
export async function createServer(
  options: Omit<ServiceOptions, 'registry'> & Pick<FastifyServerOptions, 'logger'>,
): Promise<FastifyInstance> {
  const { logger, ...service } = options;
  const app = fastify({
    logger,
    // The service logs one line a request, without the URL, into which a client may have put a key.
    logController: new LogController({ disableRequestLogging: true }),
    http: { headersTimeout: HEADERS_MS, connectionsCheckingInterval: 1000 },
    connectionTimeout: SILENCE_MS,
    clientErrorHandler: refuseConnection,
    frameworkErrors: (error, request, reply) => void sendError(error, request, reply),
    // The service finishes its requests before connections are closed, and refuses new ones meanwhile.
    forceCloseConnections: true,
    return503OnClosing: false,
    // This also limits the wait for those requests, and its default is shorter than an upload may be.
    pluginTimeout: 0,
  });
  app.server.maxConnections = MAX_CONNECTIONS;

  app.removeAllContentTypeParsers();
  app.setErrorHandler((error, request, reply) => void sendError(error, request, reply));
  app.setNotFoundHandler((request) => {
    limitUnreadBody(request.raw);
    throw new Refusal('NOT_FOUND', `There is no such ${request.method} route: /openapi.json lists them`);
  });

  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  await app.register(voxproofService, { ...service, registry });
  return app;
}

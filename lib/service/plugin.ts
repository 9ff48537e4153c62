import type { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Registry } from 'prom-client';
import { usableCores } from '../runtime/cpu-quota.js';
import { invalidArgument } from '../runtime/error.js';
import { checkedInteger, checkedNumber } from '../verifier/arguments.js';
import type { Decision } from '../verifier/index.js';
import { resolvePolicy } from '../verifier/options.js';
import { Verifier } from '../verifier/verifier.js';
import { Capacity } from './capacity.js';
import { DecoyChallenges } from './decoy-challenges.js';
import { Refusal, sendError } from './errors.js';
import { roleReader, type Keys, type Role } from './keys.js';
import { createMetrics } from './metrics.js';
import { openApiDocument } from './openapi.js';
import { MAX_BODY_BYTES, parseQuery, type Operation } from './operation.js';
import { OPERATIONS } from './operations.js';
import { addPage } from './page.js';
import { recordingsIn } from './recordings.js';
import { limitUnreadBody, Upload } from './upload.js';

export interface ServiceOptions extends Keys {
  /** Stays open when the service closes. */
  verifier: Verifier;
  /** How many requests of one key may await their answer before the next gets a 503. The default is 64 a thread. */
  maxPending?: number;
  /** How long a body may take to arrive. The default is 30. */
  uploadSeconds?: number;
  /** Where the metrics go, and what `/metrics` shows. The default is a new one. */
  registry?: Registry;
}

/** What a request's line in the log says, beside its status and time. */
interface Facts {
  key?: Role;
  id?: unknown;
  outcome?: string;
}

const PENDING_A_THREAD = 64;
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

/** The service's routes, as a Fastify plug-in. Its hooks, parsers and error handler stay within it. */
export async function voxproofService(app: FastifyInstance, options: ServiceOptions): Promise<void> {
  const { verifier, uploadSeconds = 30, registry = new Registry() } = options;
  if (!(verifier instanceof Verifier)) throw invalidArgument("createVerifier's result", 'verifier', typeof verifier);
  const { maxPending = PENDING_A_THREAD * usableCores() } = options;
  checkedInteger(maxPending, 'maxPending', { min: 1, max: 1_000_000 });
  checkedNumber(uploadSeconds, 'uploadSeconds', { min: 0.001, max: 3600 });
  const roleOf = roleReader(options);
  // One each, so that a flood with the verify key leaves room for the other.
  const capacities = { full: new Capacity(maxPending), verify: new Capacity(maxPending) };
  const metrics = createMetrics(registry, capacities);
  const decoys = new DecoyChallenges(resolvePolicy({}).challenge);
  if (options.verifyKey !== undefined) await decoys.learnFrom(verifier);
  const inFlight = new Set<Promise<void>>();
  let isClosing = false;

  function authorise(request: FastifyRequest, forVerifyKey = false): Role {
    const role = roleOf(request.headers.authorization);
    if (!role) throw new Refusal('UNAUTHORIZED', 'Expected a valid key, in the header "Authorization: Bearer KEY"');
    if (role === 'verify' && !forVerifyKey) throw new Refusal('FORBIDDEN', 'This key can only verify');
    return role;
  }

  function checkOpen(): void {
    if (isClosing) throw new Refusal('CLOSED', 'The service is shutting down');
  }

  /** Everything that can refuse a request without its body comes before the body is read. */
  async function perform(operation: Operation, request: FastifyRequest, facts: Facts): Promise<unknown> {
    const role = (facts.key = authorise(request, operation.forVerifyKey));
    const capacity = capacities[role];
    checkOpen();
    capacity.checkRoom();
    const query = parseQuery(request.url, operation.query);
    facts.id = (query as Facts).id;
    const report = (decision: Decision): void => {
      facts.outcome = decision.reason ?? 'accepted';
      metrics.countDecision(decision);
    };

    const upload = new Upload(capacity);
    try {
      const { 'content-length': length = 0, 'content-type': type } = request.headers;
      const stream = request.body as Readable | undefined;
      const limits = operation.body && { maxBytes: MAX_BODY_BYTES[operation.body], seconds: uploadSeconds };
      const body = limits && stream && (await upload.read(stream, Number(length), limits));
      return await capacity.run(async () => {
        const recordings = body ? await recordingsIn(body, type) : [];
        return operation.run({ verifier, decoys, role, query, recordings, report });
      });
    } finally {
      upload.discard();
    }
  }

  async function answer(name: string, operation: Operation, reply: FastifyReply): Promise<void> {
    const { request } = reply;
    const start = performance.now();
    const facts: Facts = {};
    try {
      const result = await perform(operation, request, facts);
      reply.code(operation.status).send(result);
    } catch (error) {
      facts.outcome = sendError(error, request, reply);
    }
    const [status, ms] = [reply.statusCode, performance.now() - start];
    metrics.countRequest(name, status, ms / 1000);
    request.log.info({ operation: name, status, ms: Math.round(10 * ms) / 10, ip: request.ip, ...facts }, 'answered');
  }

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
    isClosing = true;
    await Promise.allSettled(inFlight);
    await setImmediate(); // The last answer is on its way to the socket.
  });

  for (const [name, operation] of Object.entries(OPERATIONS)) {
    app.route({
      method: operation.method,
      url: operation.path,
      handler(_request, reply) {
        const work = answer(name, operation, reply).finally(() => inFlight.delete(work));
        inFlight.add(work);
      },
    });
  }

  // Anyone may ask, so all who do at one time share one read of the store.
  let probe: Promise<unknown> | undefined;
  app.get('/ready', async () => {
    checkOpen();
    await (probe ??= verifier.inspect('voxproof readiness probe').finally(() => (probe = undefined)));
    return { status: 'ready' };
  });
  app.get('/health', () => ({ status: 'ok' }));
  // The counts of decisions would tell an impostor why each attempt failed.
  app.get('/metrics', (request, reply) => {
    authorise(request);
    reply.type(registry.contentType);
    return registry.metrics();
  });
  const document = openApiDocument();
  app.get('/openapi.json', () => document);
  await addPage(app);
}

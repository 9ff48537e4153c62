import { finished, type Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Registry } from 'prom-client';
import type { Decision, Verifier } from '../verifier/index.js';
import { Capacity } from './capacity.js';
import { DecoyChallenges } from './decoy-challenges.js';
import { Refusal, sendError } from './errors.js';
import { roleReader, type Role } from './keys.js';
import { createMetrics, type Metrics } from './metrics.js';
import { MAX_BODY_BYTES, parseQuery, type Operation } from './operation.js';
import { resolveLimits, type ServiceOptions } from './options.js';
import { recordingsIn } from './recordings.js';
import { Upload } from './upload.js';

/** What a request's line in the log says, beside its status and time. */
interface Facts {
  ip: string;
  key?: Role;
  id?: unknown;
  outcome?: string;
}

function closingOf(reply: FastifyReply): AbortSignal {
  const controller = new AbortController();
  finished(reply.raw, () => controller.abort());
  return controller.signal;
}

/** Takes each request for data from its key to its line in the log. */
export class Dispatcher {
  readonly decoys: DecoyChallenges;
  readonly #verifier: Verifier;
  readonly #roleOf: ReturnType<typeof roleReader>;
  readonly #uploadSeconds: number;
  /** One for each key, so that a flood with the verify key leaves room for the other. */
  readonly #capacities: Record<Role, Capacity>;
  readonly #metrics: Metrics;
  readonly #inFlight = new Set<Promise<void>>();
  #isClosing = false;

  constructor(options: ServiceOptions, registry: Registry) {
    const { maxPending, uploadSeconds } = resolveLimits(options);
    this.#verifier = options.verifier;
    this.#roleOf = roleReader(options);
    this.#uploadSeconds = uploadSeconds;
    this.#capacities = { full: new Capacity(maxPending), verify: new Capacity(maxPending) };
    this.#metrics = createMetrics(registry, this.#capacities);
    this.decoys = new DecoyChallenges(options.verifier.policy.challenge);
  }

  authorise(request: FastifyRequest, forVerifyKey = false): Role {
    const role = this.#roleOf(request.headers.authorization);
    if (!role) throw new Refusal('UNAUTHORIZED', 'Expected a valid key, in the header "Authorization: Bearer KEY"');
    if (role === 'verify' && !forVerifyKey) throw new Refusal('FORBIDDEN', 'This key can only verify');
    return role;
  }

  checkOpen(): void {
    if (this.#isClosing) throw new Refusal('CLOSED', 'The service is shutting down');
  }

  dispatch(name: string, operation: Operation, reply: FastifyReply): void {
    const work = this.#answer(name, operation, reply).finally(() => this.#inFlight.delete(work));
    this.#inFlight.add(work);
  }

  /** Refuses new requests, and finishes those that have begun, uploads included. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.allSettled(this.#inFlight);
    await setImmediate(); // The last answer is on its way to the socket.
  }

  async #answer(name: string, operation: Operation, reply: FastifyReply): Promise<void> {
    const { request } = reply;
    const start = performance.now();
    const facts: Facts = { ip: request.ip };
    try {
      const result = await this.#perform(operation, reply, facts).finally(() => {
        // Kept alive, the connection would hold up a server that has already closed its idle ones.
        if (this.#isClosing && request.raw.complete && request.raw.httpVersionMajor === 1) {
          reply.header('connection', 'close');
        }
      });
      reply.code(operation.status).send(result);
    } catch (error) {
      facts.outcome = sendError(error, request, reply);
    }
    const [status, ms] = [reply.statusCode, performance.now() - start];
    this.#metrics.countRequest(name, status, ms / 1000);
    request.log.info({ operation: name, status, ms: Math.round(10 * ms) / 10, ...facts }, 'answered');
  }

  /** Everything that can refuse a request without its body comes before the body is read. */
  async #perform(operation: Operation, reply: FastifyReply, facts: Facts): Promise<unknown> {
    const { request } = reply;
    const role = (facts.key = this.authorise(request, operation.forVerifyKey));
    const capacity = this.#capacities[role];
    this.checkOpen();
    capacity.checkRoom();
    const query = parseQuery(request.url, operation.query);
    facts.id = (query as Facts).id;
    const report = ({ reason }: Decision): void => this.#metrics.countDecision((facts.outcome = reason ?? 'accepted'));
    const call = { verifier: this.#verifier, decoys: this.decoys, role, query, report, hangUp: () => closingOf(reply) };

    const { 'content-length': length = 0, 'content-type': type } = request.headers;
    const stream = request.body as Readable | undefined;
    const limits = operation.body && { maxBytes: MAX_BODY_BYTES[operation.body], seconds: this.#uploadSeconds };
    const upload = new Upload(capacity);
    try {
      const body = limits && stream && (await upload.read(stream, Number(length), limits));
      return await capacity.run(async () => {
        const recordings = body ? await recordingsIn(body, type) : [];
        return operation.run({ ...call, recordings });
      });
    } finally {
      upload.discard();
    }
  }
}

import type { FastifyReply, FastifyRequest } from 'fastify';
import { messageOf, VoxproofError, type ErrorCode } from '../runtime/error.js';

/** Faults that only a request over HTTP can have. */
type HttpCode = 'UNAUTHORIZED' | 'FORBIDDEN' | 'NOT_FOUND' | 'REQUEST_TIMEOUT' | 'OVERLOADED';

export type ServiceErrorCode = ErrorCode | HttpCode;

export interface ErrorBody {
  error: { code: ServiceErrorCode; message: string };
}

/** Any other code is a fault of the service: 500. */
const STATUSES: Partial<Record<ServiceErrorCode, number>> = {
  INVALID_ARGUMENT: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NOT_ENROLLED: 404,
  REQUEST_TIMEOUT: 408,
  ALREADY_ENROLLED: 409,
  LIMIT_EXCEEDED: 413,
  UNSUPPORTED_AUDIO: 415,
  MISSING_DEPENDENCY: 415,
  DAMAGED_AUDIO: 422,
  UNUSABLE_SPEECH: 422,
  INCONSISTENT_TAKES: 422,
  LOCKED: 423,
  // Only logs and metrics see this one, as the client has gone. The number is nginx's.
  ABORTED: 499,
  OVERLOADED: 503,
  CLOSED: 503,
  STORE_FAILED: 503,
};

const RETRY_AFTER_SECONDS = 1;

// Fastify says only "Unsupported Media Type", which reads as a verdict on the audio.
const BAD_CONTENT_TYPE = {
  code: 'INVALID_ARGUMENT',
  message: 'The Content-Type header is malformed: send one such as audio/wav, or none',
} as const;

/** The service's own answer to a request that it will not serve. */
export class Refusal extends Error {
  constructor(
    readonly code: ServiceErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const statusOf = (code: ServiceErrorCode): number => STATUSES[code] ?? 500;

export const errorBody = ({ code, message }: ErrorBody['error']): ErrorBody => ({ error: { code, message } });

function explain(error: unknown, request: FastifyRequest): ErrorBody['error'] {
  if (error instanceof Refusal) return error;
  const code = error instanceof VoxproofError ? error.code : 'INTERNAL';
  if (statusOf(code) < 500) return { code, message: messageOf(error) };
  // Fastify's own refusals, such as that of a malformed header.
  const { statusCode = 500, stack } = Object(error) as { statusCode?: number; stack?: string };
  if (statusCode === 415) return BAD_CONTENT_TYPE;
  if (statusCode < 500) return { code: 'INVALID_ARGUMENT', message: messageOf(error) };
  // Only the text is logged, as an error's other fields may hold a record or a store's URL. The text may name a file or
  // an id, so the caller does not get it.
  request.log.error({ code, cause: stack ?? messageOf(error) }, 'fault');
  return { code, message: `The service failed: its log has the cause, under the request id ${request.id}` };
}

export function sendError(error: unknown, request: FastifyRequest, reply: FastifyReply): ServiceErrorCode {
  const body = errorBody(explain(error, request));
  const status = statusOf(body.error.code);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 503) reply.header('retry-after', RETRY_AFTER_SECONDS);
  reply.code(status).send(body);
  return body.error.code;
}

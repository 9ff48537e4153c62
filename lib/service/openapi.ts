import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { groupBy } from '../runtime/collections.js';
import { packageVersion } from '../runtime/package.js';
import { LIMITS } from '../verifier/index.js';
import type { Operation } from './operation.js';
import { OPERATIONS } from './operations.js';
import * as schemas from './schemas.js';

const file = { type: 'string', format: 'binary' };
const takes = { type: 'array', items: file, minItems: LIMITS.takes.min, maxItems: LIMITS.takes.max };
const form = (schema: object): object => ({ 'multipart/form-data': { schema: { type: 'object', ...schema } } });

const BODIES = {
  recording: {
    'application/octet-stream': { schema: file },
    'audio/*': { schema: file },
    ...form({ properties: { audio: file }, required: ['audio'] }),
  },
  takes: form({ properties: { take: takes }, required: ['take'] }),
  words: form({
    description: 'Each field is named after the word that its files say',
    additionalProperties: takes,
    minProperties: LIMITS.words.min,
    maxProperties: LIMITS.words.max,
  }),
};

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(schema, {
    target: 'openapi-3.0',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodDate) Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
    },
  });
}

const json = (schema: z.ZodType): object => ({ 'application/json': { schema: jsonSchema(schema) } });

const failure = { default: { $ref: '#/components/responses/Error' } };

function describe(operationId: string, { summary, forVerifyKey, query, body, status, answer }: Operation): object {
  const { properties = {}, required = [] } = jsonSchema(query);
  return {
    operationId,
    summary,
    security: [{ apiKey: [] }, ...(forVerifyKey ? [{ verifyKey: [] }] : [])],
    parameters: Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    requestBody: body && { required: true, content: BODIES[body] },
    responses: { [status]: { description: STATUS_CODES[status], content: answer && json(answer) }, ...failure },
  };
}

function monitoring(operationId: string, summary: string, security: object[] = []): object {
  return { get: { operationId, summary, security, responses: { 200: { description: 'OK' }, ...failure } } };
}

export function openApiDocument(): object {
  const byPath = groupBy(Object.entries(OPERATIONS), ([, { path }]) => path);
  const paths = [...byPath].map(([path, operations]): [string, object] => [
    path,
    Object.fromEntries(operations.map(([name, each]) => [each.method.toLowerCase(), describe(name, each)])),
  ]);
  const bearer = { type: 'http', scheme: 'bearer' };
  return {
    openapi: '3.0.3',
    info: { title: 'voxproof', description: 'Voice pass-phrase verification', version: packageVersion() },
    // Relative to this document, so it holds under any prefix or proxy.
    servers: [{ url: '.' }],
    paths: {
      ...Object.fromEntries(paths),
      '/health': monitoring('health', 'Whether the process answers'),
      '/ready': monitoring('ready', 'Whether the store answers, and the service is not shutting down'),
      '/metrics': monitoring('metrics', 'Prometheus metrics', [{ apiKey: [] }]),
    },
    components: {
      securitySchemes: { apiKey: bearer, verifyKey: bearer },
      responses: { Error: { description: 'An error. A 503 has Retry-After', content: json(schemas.error) } },
    },
  };
}

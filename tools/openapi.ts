import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { megabytes } from '../src/core/limits.ts';
import { VERSION } from '../src/core/version.ts';
import { STATUS_OF } from '../src/server/failure.ts';
import { rowsOf } from '../src/server/inputs.ts';
import { JOB_STATUSES } from '../src/server/jobs.ts';
import { SERVER_LIMITS } from '../src/server/limits.ts';
import type { PublicOperation } from '../src/server/operation.ts';
import { OPERATIONS } from '../src/server/operations/all.ts';
import { Learned, StoredItem } from '../src/server/operations/storing.ts';

type Responses = RouteConfig['responses'];

const { bodyBytes, stored, unfinishedJobs, finishedJobs } = SERVER_LIMITS;

const DESCRIPTION = `Measure how general or detailed a text is, and infer explained facts from a knowledge graph.

Requests and responses are JSON. \`rows\` holds what the command of the same name prints. Offsets count UTF-16 code units.

A body may be up to ${megabytes(bodyBytes)} (${bodyBytes} bytes). The server keeps, in memory, the ${stored.count} graphs and models used most recently (${megabytes(stored.bytes)} in all), up to ${unfinishedJobs} unfinished jobs and the last ${finishedJobs.count} finished ones. It opens no file that a request names, and refuses a Host or Origin other than its own.`;

const Failure = z
  .object({
    error: z.string().describe('What went wrong, and how to get on.'),
    code: z.enum(Object.keys(STATUS_OF)),
    file: z.string().optional().describe('The name of the file at fault.'),
    line: z.int().optional().describe('Its line, from 1.'),
  })
  .meta({ id: 'Failure' });

const Job = z
  .object({
    id: z.string(),
    status: z.enum(JOB_STATUSES),
    progress: z
      .object({ stage: z.string(), done: z.number(), total: z.number().optional() })
      .optional()
      .describe('While it is running.'),
    result: Learned.optional(),
    ...Failure.partial().shape,
  })
  .meta({ id: 'Job', description: '`result` is there once it is done; `error` and `code` if it failed.' });

const json = (description: string, schema: z.ZodType): Responses[string] => ({
  description,
  content: { 'application/json': { schema } },
});

const MISSING: Responses = { 404: json('Nothing is stored under that id.', Failure) };

function described({
  path,
  summary,
  description,
  request,
  response,
  examples,
  lane,
}: PublicOperation): RouteConfig {
  const named = Object.fromEntries(Object.entries(examples).map(([name, value]) => [name, { value }]));
  return {
    method: 'post',
    path,
    operationId: path.replace('/api/', ''),
    summary,
    description,
    request: {
      body: { required: true, content: { 'application/json': { schema: request, examples: named } } },
    },
    responses: {
      ...(lane === 'job'
        ? { 202: json('The job has been started.', Job) }
        : { 200: json(summary, response) }),
      400: json('The request, or a file in it, is not valid.', Failure),
      413: json(`The body is over ${megabytes(bodyBytes)}, or its content is past a limit.`, Failure),
      default: json('403: a foreign Host or Origin. 404: an unknown id. 503: too much is waiting.', Failure),
    },
  };
}

function resource(
  tag: string,
  method: 'get' | 'delete',
  path: string,
  operationId: string,
  summary: string,
  responses: Responses,
): RouteConfig {
  const takesId = path.includes('{id}');
  return {
    tags: [tag],
    method,
    path,
    operationId,
    summary,
    request: takesId ? { params: z.object({ id: z.string() }) } : undefined,
    responses: takesId ? { ...responses, ...MISSING } : responses,
  };
}

const job: Responses = { 200: json('The job as it stands.', Job) };
const listing: Responses = { 200: json('Each with the size of its graph.', rowsOf(StoredItem)) };
const deleted: Responses = { 204: { description: 'It is gone.' } };
const file: Responses = {
  200: {
    description: 'A model file, as `semlens learn` writes.',
    content: { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } },
  },
};

/** The workbench's own routes follow its needs from version to version, so they are left out. */
const { Workbench: _, ...PUBLIC } = OPERATIONS;

const ROUTES: RouteConfig[] = [
  ...Object.entries(PUBLIC).flatMap(([tag, operations]) =>
    operations.map((operation: PublicOperation) => ({ tags: [tag], ...described(operation) })),
  ),
  resource('Jobs', 'get', '/api/jobs', 'listJobs', 'List the jobs', {
    200: json('Without their results.', rowsOf(Job)),
  }),
  resource('Jobs', 'get', '/api/jobs/{id}', 'getJob', 'Get a job’s progress or result', job),
  resource('Jobs', 'delete', '/api/jobs/{id}', 'cancelJob', 'Cancel a job', job),
  resource('Storage', 'get', '/api/graphs', 'listGraphs', 'List the stored graphs', listing),
  resource('Storage', 'delete', '/api/graphs/{id}', 'deleteGraph', 'Delete a stored graph', deleted),
  resource('Storage', 'get', '/api/models', 'listModels', 'List the stored models', listing),
  resource('Storage', 'get', '/api/models/{id}/file', 'downloadModel', 'Download a model', file),
  resource('Storage', 'delete', '/api/models/{id}', 'deleteModel', 'Delete a stored model', deleted),
];

const documented = new OpenAPIHono();
for (const route of ROUTES) documented.openAPIRegistry.registerPath(route);

export const OPENAPI_DOCUMENT: object = documented.getOpenAPI31Document({
  openapi: '3.1.0',
  info: { title: 'semlens', version: VERSION, description: DESCRIPTION },
  servers: [{ url: '/' }],
});

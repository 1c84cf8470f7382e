import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { readAsset } from '../io/package-files.ts';
import { readBody } from './body.ts';
import type { Dispatcher } from './dispatcher.ts';
import { failureOf, Refusal } from './failure.ts';
import { refuseForeign } from './guard.ts';
import { SERVED_MODEL } from './ids.ts';
import { type JobRecord, Jobs } from './jobs.ts';
import { SERVER_LIMITS } from './limits.ts';
import { type LaneName, type Operation, parseRequest } from './operation.ts';
import { ALL_OPERATIONS } from './operations/all.ts';
import { readPages } from './pages.ts';
import { failureReply, jsonReply } from './reply.ts';
import { notStored, Workspace } from './workspace.ts';

type Environment = { Bindings: HttpBindings };

/** A result is JSON already, and may be large, so it is spliced in rather than parsed. */
function jobJson({ state, result }: JobRecord): string | Uint8Array {
  const json = JSON.stringify(state);
  return result
    ? Buffer.concat([Buffer.from(`${json.slice(0, -1)},"result":`), result, Buffer.from('}')])
    : json;
}

async function answer(
  operation: Operation,
  bindings: HttpBindings,
  dispatcher: Dispatcher,
  jobs: Jobs,
): Promise<Response> {
  const body = await readBody(bindings);
  let lane: LaneName = operation.lane === 'job' ? 'job' : 'heavy';
  if (body.length <= SERVER_LIMITS.smallBodyBytes) {
    const input = parseRequest(operation, body);
    const workspace = new Workspace(dispatcher.stored());
    lane = operation.isHeavy?.(input, workspace) ? 'heavy' : operation.lane;
    if (lane === 'loop') return jsonReply(JSON.stringify(await operation.run(input, workspace)));
  }
  if (lane === 'job') {
    const job = jobs.start((options) => dispatcher.run('job', operation, body, options));
    return jsonReply(jobJson(job), 202, { Location: `/api/jobs/${job.state.id}` });
  }
  // Heavy work stops when its caller hangs up. Quick work ends sooner than a new thread would start.
  const hangUp = new AbortController();
  if (lane === 'heavy') bindings.outgoing.once('close', () => hangUp.abort());
  const result = await dispatcher.run(lane, operation, body, { signal: hangUp.signal });
  return result instanceof Uint8Array ? jsonReply(result) : failureReply(result);
}

function addStorageRoutes(app: Hono<Environment>, dispatcher: Dispatcher): void {
  for (const kind of ['graph', 'model'] as const) {
    app.get(`/api/${kind}s`, (context) => {
      const stored = [...dispatcher.stored()].filter(([, item]) => item.kind === kind);
      return context.json({ rows: stored.map(([id, { size }]) => ({ id, ...size })) });
    });
    app.delete(`/api/${kind}s/:id`, (context) => {
      const id = context.req.param('id');
      if (dispatcher.stored().get(id)?.kind !== kind) throw notStored(kind, id);
      if (id === SERVED_MODEL)
        throw new Refusal('forbidden', 'the model of serve --model cannot be deleted.');
      dispatcher.shelf.delete(id);
      return context.body(null, 204);
    });
  }
  app.get('/api/models/:id/file', (context) => {
    const id = context.req.param('id');
    const model = dispatcher.stored().get(id);
    if (model?.kind !== 'model') throw notStored('model', id);
    return context.body(model.bytes as Uint8Array<ArrayBuffer>, 200, {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': `attachment; filename="${id}.model"`,
    });
  });
}

function noSuchRoute(app: Hono<Environment>, { req }: Context<Environment>): Response {
  const allowed = ['GET', 'POST', 'DELETE'].filter(
    (method) => app.router.match(method, req.path)[0].length > 0,
  );
  if (allowed.length === 0) {
    const error = `there is no route ${req.path}. /api/openapi.json lists them.`;
    return failureReply({ error, code: 'not_found' });
  }
  const error = `${req.path} takes ${allowed.join(' or ')}, not ${req.method}.`;
  return failureReply({ error, code: 'method_not_allowed' }, { Allow: allowed.join(', ') });
}

/** The API and the workbench's pages, as one fetch handler. */
export function createApp(
  dispatcher: Dispatcher,
): (request: Request, bindings: HttpBindings) => Response | Promise<Response> {
  const app = new Hono<Environment>();
  const jobs = new Jobs();

  for (const operation of ALL_OPERATIONS) {
    app.post(operation.path, ({ env }) => answer(operation, env, dispatcher, jobs));
  }
  app.get('/api/jobs', (context) => context.json({ rows: jobs.list() }));
  app.get('/api/jobs/:id', ({ req }) => jsonReply(jobJson(jobs.get(req.param('id')))));
  app.delete('/api/jobs/:id', ({ req }) => jsonReply(jobJson(jobs.cancel(req.param('id')))));
  addStorageRoutes(app, dispatcher);
  app.get('/api/openapi.json', () => jsonReply(readAsset('openapi.json')));
  for (const [path, page] of readPages()) app.get(path, page);

  app.notFound((context) => noSuchRoute(app, context));
  app.onError((error) => failureReply(failureOf(error)));
  // The guard is no middleware: with one handler to a route, Hono takes a shorter path.
  return (request, bindings) => {
    refuseForeign(bindings.incoming.headers);
    return app.fetch(request, bindings);
  };
}

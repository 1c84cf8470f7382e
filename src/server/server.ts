import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings, RequestError } from '@hono/node-server';
import { InputError } from '../core/errors.ts';
import type { Model } from '../inference/model/model.ts';
import { packModel } from '../inference/model/pack.ts';
import { createApp } from './app.ts';
import { Dispatcher } from './dispatcher.ts';
import { failureOf } from './failure.ts';
import { failureReply } from './reply.ts';
import { warmUp } from './warm-up.ts';
import { storable } from './workspace.ts';

export interface ServerOptions {
  /** 0 takes any free port. */
  readonly port: number;
  /** For requests that name none. */
  readonly model?: Model;
}

const ADDRESS = '127.0.0.1';
/** Longer than clients keep an idle connection, so that none sends on one that is just being closed. */
const KEEP_ALIVE_MS = 65_000;

function refusedEarly(error: unknown): Response {
  return failureReply(
    error instanceof RequestError
      ? { error: `${error.message}.`, code: 'invalid_request' }
      : failureOf(error),
  );
}

/** Serves the API and the workbench until the process ends. Resolves to its URL once it is ready. */
export async function startServer({ port, model }: ServerOptions): Promise<string> {
  const dispatcher = new Dispatcher(model && storable('model', packModel(model), model.graph));
  const app = createApp(dispatcher);
  // Without the adapter's clean-up, Node reads a refused body to its end, and its sender gets to see the answer.
  const listener = getRequestListener((request, bindings) => app(request, bindings as HttpBindings), {
    autoCleanupIncoming: false,
    errorHandler: refusedEarly,
  });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  // A client that asks before it sends a body is told to go on only once its length has been accepted.
  server.on('checkContinue', listener);
  try {
    await once(server.listen(port, ADDRESS), 'listening');
  } catch (error) {
    await dispatcher.close();
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${message})`;
    throw new InputError(`port ${port} ${cause}. Choose another with --port, or --port 0 for any free one.`);
  }
  await warmUp(dispatcher, model);
  return `http://${ADDRESS}:${(server.address() as AddressInfo).port}`;
}

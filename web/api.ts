import type { z } from 'zod';
import type { Progress } from '../src/core/executor.ts';
import { megabytes } from '../src/core/limits.ts';
import { SERVED_MODEL } from '../src/server/ids.ts';
import { SERVER_LIMITS } from '../src/server/limits.ts';
import type { OPERATIONS } from '../src/server/operations/all.ts';

type AnyOperation = (typeof OPERATIONS)[keyof typeof OPERATIONS][number];
type Path = AnyOperation['path'];
type At<Route extends Path> = Extract<AnyOperation, { path: Route }>;

export type Input<Route extends Path> = z.input<At<Route>['request']>;
export type Output<Route extends Path> = Awaited<ReturnType<At<Route>['run']>>;

export interface Upload {
  readonly name: string;
  readonly base64: string;
}

const POLL_MS = { first: 30, slowest: 400 };

/** The workbench has no options, so advice that names one, in backticks, is left out. */
function failure(message: string): Error {
  const [cause, ...advice] = message.split(/(?<=[.?]) (?=[A-Z])/);
  return new Error([cause, ...advice.filter((sentence) => !/`\w+`/.test(sentence))].join(' '));
}

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch((error) => {
    throw init.signal?.aborted
      ? error
      : new Error('The server does not answer. Is semlens serve still running?');
  });
  if (!response.ok) throw failure((await response.json()).error);
  return response;
}

export async function post<Route extends Path>(
  path: Route,
  input: Input<Route>,
  signal?: AbortSignal,
): Promise<Output<Route>> {
  const headers = { 'Content-Type': 'application/json' };
  return (await send(path, { method: 'POST', headers, body: JSON.stringify(input), signal })).json();
}

export async function hasServedModel(): Promise<boolean> {
  const { rows } = await (await send('/api/models', {})).json();
  return rows.some(({ id }: { id: string }) => id === SERVED_MODEL);
}

/** Cancels a job, or deletes a stored graph or model. It may be gone already, which is as good. */
export function discard(collection: 'jobs' | 'graphs' | 'models', id: string): void {
  fetch(`/api/${collection}/${id}`, { method: 'DELETE', keepalive: true }).catch(() => {});
}

/** Starts a job and follows it to its result. Aborting, or leaving the page, cancels it. */
export async function runJob<Route extends Path>(
  path: Route,
  input: Input<Route>,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Output<Route>> {
  const { id } = (await post(path, input)) as { id: string };
  const cancel = (): void => discard('jobs', id);
  addEventListener('pagehide', cancel);
  try {
    for (let pause = POLL_MS.first; ; pause = Math.min(pause * 1.5, POLL_MS.slowest)) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const job = await (await send(`/api/jobs/${id}`, { signal })).json();
      if (job.status === 'done') return job.result;
      if (job.status === 'failed' || job.status === 'cancelled')
        throw failure(job.error ?? 'It was cancelled.');
      if (job.progress) onProgress(job.progress);
    }
  } finally {
    removeEventListener('pagehide', cancel);
    if (signal.aborted) cancel();
  }
}

/** Files go as bytes, so that the server's readers decide how each is decoded. */
export async function uploadsOf(files: readonly File[]): Promise<Upload[]> {
  const limit = (SERVER_LIMITS.bodyBytes * 3) / 4;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > limit) {
    throw new Error(`The workbench opens up to ${megabytes(limit)} at once. Use the command line for more.`);
  }
  const read = (file: File): Promise<Upload> =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () =>
        resolve({ name: file.name, base64: (reader.result as string).split(',')[1] ?? '' });
      reader.onerror = () =>
        reject(new Error(`${file.name} cannot be read. If it is a folder, drop its files.`));
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}

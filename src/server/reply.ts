import { type Failure, STATUS_OF } from './failure.ts';

/** Headers are a plain object, which the Node adapter writes without building a `Headers`. */
export function jsonReply(json: string | Uint8Array, status: number = 200, headers?: object): Response {
  return new Response(json as BodyInit, {
    status,
    headers: { 'Content-Type': 'application/json', 'X-Content-Type-Options': 'nosniff', ...headers },
  });
}

export function failureReply(failure: Failure, headers?: object): Response {
  const retry = failure.code === 'busy' ? { 'Retry-After': '1' } : undefined;
  return jsonReply(JSON.stringify(failure), STATUS_OF[failure.code], { ...retry, ...headers });
}

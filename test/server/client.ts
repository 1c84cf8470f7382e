import { afterAll, beforeAll } from 'vitest';
import { type Served, serve } from '../../checks/served.ts';

/** A server for this test file, with `args` added to `semlens serve`. */
export function client(args = () => []) {
  const api = {
    url: '',
    async call(method, path, body?) {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      const response = await fetch(api.url + path, { method, body: text });
      return {
        status: response.status,
        headers: response.headers,
        body: response.status === 204 ? null : await response.json(),
      };
    },
    /** The body of an answer that must be no error. */
    async post(path, body) {
      const answer = await api.call('POST', path, body);
      if (answer.status >= 400) throw new Error(`${path}: ${answer.body.error}`);
      return answer.body;
    },
    /** Follows a job until `until` holds of it; by default, until it ends. */
    async follow({ id }, until = ({ status }) => status !== 'queued' && status !== 'running') {
      for (;;) {
        const { body } = await api.call('GET', `/api/jobs/${id}`);
        if (until(body)) return body;
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
    },
  };
  let server: Served;
  beforeAll(async () => {
    server = await serve(...args());
    api.url = server.url;
  });
  afterAll(() => server.stop());
  return api;
}

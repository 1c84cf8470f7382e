import type { HttpBindings } from '@hono/node-server';
import { sharedArray } from '../core/executor.ts';
import { megabytes } from '../core/limits.ts';
import { Refusal } from './failure.ts';
import { SERVER_LIMITS } from './limits.ts';

const { bodyBytes, smallBodyBytes } = SERVER_LIMITS;

/** The rest of the body is read and dropped: a client that is cut off while it writes never sees the answer. */
function refuse({ socket }: HttpBindings['incoming']): Refusal {
  // After `Connection: close`, Node would stop reading too.
  socket.destroySoon = () => socket.end();
  return new Refusal(
    'too_large',
    `the body is over the limit of ${megabytes(bodyBytes)}. Send it in parts, or use the command line.`,
  );
}

/**
 * A request's body, straight from Node's stream: a web `Request` costs more than scoring a paragraph does.
 * A large body is gathered in shared memory as it comes, so the event loop never copies it whole.
 */
export function readBody({ incoming, outgoing }: HttpBindings): Promise<Uint8Array> {
  const capacity = Number(incoming.headers['content-length'] ?? bodyBytes);
  if (capacity > bodyBytes) throw refuse(incoming);
  if (incoming.headers.expect) outgoing.writeContinue();
  return new Promise((resolve, reject) => {
    const first: Buffer[] = [];
    let large: Uint8Array | undefined;
    let size = 0;
    const take = (chunk: Buffer): void => {
      const start = size;
      size += chunk.length;
      if (size <= smallBodyBytes) first.push(chunk);
      else if (size <= capacity) {
        if (!large) {
          large = sharedArray(Uint8Array, capacity);
          large.set(Buffer.concat(first));
        }
        large.set(chunk, start);
      } else {
        incoming.off('data', take);
        large = undefined;
        reject(refuse(incoming));
      }
    };
    incoming.on('data', take);
    incoming.on('end', () => resolve(large?.subarray(0, size) ?? Buffer.concat(first)));
    incoming.on('error', reject);
  });
}

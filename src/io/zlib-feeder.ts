import type { Transform } from 'node:stream';

/**
 * Returns a function that gives a zlib stream one chunk, or without one ends it, and yields what comes out.
 * A pipeline would drop what it has buffered when it fails, so a damaged file would read differently each time.
 */
export function zlibFeeder(stream: Transform): (chunk?: string | Uint8Array) => AsyncGenerator<Uint8Array> {
  const output: Uint8Array[] = [];
  let settle: ((error?: unknown) => void) | undefined;
  stream.on('data', (chunk) => output.push(chunk)).on('error', (error) => settle?.(error));
  return async function* feed(chunk) {
    // Padding after the last member ends the stream early.
    if (stream.readableEnded) return;
    const error = await new Promise((resolve) => {
      settle = resolve;
      if (chunk === undefined) stream.end().on('end', resolve);
      else stream.write(chunk, resolve);
    });
    yield* output.splice(0);
    if (error) throw error;
  };
}

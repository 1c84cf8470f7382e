import { EventEmitter } from 'node:events';
import { Parser, type ParserOptions, type Quad } from 'n3';
import { InputError } from '../core/errors.ts';
import type { Source } from './source.ts';
import { streamBlocks } from './text.ts';

/** Streams the statements of an N-Triples or Turtle file to `take`. */
export async function parseTriples(
  source: Source,
  format: 'nt' | 'ttl',
  take: (quad: Quad) => void,
  options: ParserOptions = {},
): Promise<void> {
  const syntax = format === 'nt' ? 'N-Triples' : 'Turtle';
  // The parser works through each piece as it is emitted, so whatever the callback throws arrives here.
  const input = new EventEmitter();
  new Parser({ ...options, format: syntax }).parse(input, (error: Error | null, quad: Quad | null) => {
    if (error) {
      const line = (error as { context?: { line?: number } }).context?.line;
      const reason = error.message.replace(/ on line \d+\.$/, '').slice(0, 200);
      throw new InputError(`not valid ${syntax}: ${reason}.`, { file: source.name, line });
    }
    if (quad) take(quad);
  });
  for await (const { text } of streamBlocks(source)) input.emit('data', text);
  input.emit('end');
}

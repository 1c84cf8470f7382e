import { EventEmitter } from 'node:events';
import { DataFactory, Parser, type Quad, type Term } from 'n3';
import { InputError } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { streamText } from '../text.ts';
import { nameOf } from './iris.ts';
import type { RecordSink } from './records.ts';
import { featureValue } from './values.ts';

/**
 * Reads N-Triples or Turtle. A blank node belongs to its file, so its label gets the file's `position`
 * among those read together, from the second file on.
 */
export async function readRdfRecords(
  source: Source,
  format: 'nt' | 'ttl',
  position: number,
  sink: RecordSink,
): Promise<void> {
  const scope = position === 0 ? '' : `${position + 1}:`;
  let unlabelled = 0;
  const parser = new Parser({
    format: format === 'nt' ? 'N-Triples' : 'Turtle',
    blankNodePrefix: '',
    factory: {
      ...DataFactory,
      blankNode: (label?: string) => DataFactory.blankNode(scope + (label ?? `[${++unlabelled}]`)),
    },
  });
  const name = (term: Term): string => {
    if (term.termType === 'BlankNode') return `_:${term.value}`;
    if (term.termType === 'NamedNode') return nameOf(term.value) || '<>';
    throw new InputError('a triple inside a triple is not a fact that semlens can use.', {
      file: source.name,
    });
  };
  const take = (error: Error | null, quad: Quad | null): void => {
    if (error) {
      const line = (error as { context?: { line?: number } }).context?.line;
      const reason = error.message.replace(/ on line \d+\.$/, '').slice(0, 200);
      throw new InputError(`not valid ${format === 'nt' ? 'N-Triples' : 'Turtle'}: ${reason}.`, {
        file: source.name,
        line,
      });
    }
    if (!quad) return;
    const { subject, predicate, object } = quad;
    if (object.termType !== 'Literal') sink.row(name(subject), name(predicate), name(object));
    else
      sink.literal({ entity: name(subject), attribute: name(predicate), value: featureValue(object.value) });
  };
  // The parser works through each piece as it is emitted, so whatever `take` throws arrives here.
  const input = new EventEmitter();
  parser.parse(input, take);
  for await (const text of streamText(source)) input.emit('data', text);
  input.emit('end');
}

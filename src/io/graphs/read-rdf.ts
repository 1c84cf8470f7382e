import { DataFactory, type Quad, type Term } from 'n3';
import { InputError } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { parseTriples } from '../turtle.ts';
import { nameOf } from './iris.ts';
import type { RecordSink } from './records.ts';
import { featureValue } from './values.ts';

/**
 * Reads N-Triples or Turtle. A blank node belongs to its file, so its label gets the file's `position`
 * among those read together, from the second file on.
 */
export function readRdfRecords(
  source: Source,
  format: 'nt' | 'ttl',
  position: number,
  sink: RecordSink,
): Promise<void> {
  const scope = position === 0 ? '' : `${position + 1}:`;
  let unlabelled = 0;
  const factory = {
    ...DataFactory,
    blankNode: (label?: string) => DataFactory.blankNode(scope + (label ?? `[${++unlabelled}]`)),
  };
  const name = (term: Term): string => {
    if (term.termType === 'BlankNode') return `_:${term.value}`;
    if (term.termType === 'NamedNode') return nameOf(term.value) || '<>';
    throw new InputError('a triple inside a triple is not a fact that semlens can use.', {
      file: source.name,
    });
  };
  const take = ({ subject, predicate, object }: Quad): void => {
    if (object.termType !== 'Literal') sink.row(name(subject), name(predicate), name(object));
    else
      sink.literal({ entity: name(subject), attribute: name(predicate), value: featureValue(object.value) });
  };
  return parseTriples(source, format, take, { blankNodePrefix: '', factory });
}

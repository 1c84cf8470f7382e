import { InputError } from '../../core/errors.ts';
import type { RunOptions } from '../../core/executor.ts';
import { type Fact, type Feature, type Graph, GraphBuilder } from '../../graph/graph.ts';
import { sourceOf } from '../source.ts';
import { FACT_ROLES, FEATURE_ROLES } from './columns.ts';
import { type GraphInput, readRecords } from './read-records.ts';
import type { GraphInputOptions, RecordSink } from './records.ts';
import { ambiguityOf, featureValue } from './values.ts';

export interface ListedFact extends Fact {
  /** Absent in formats whose facts need not stand on one line. */
  readonly line?: number;
}

const PROGRESS_EVERY = 1 << 16;

/** One graph from one or several files. */
export async function readGraph(
  inputs: GraphInput | readonly GraphInput[],
  options: GraphInputOptions & RunOptions = {},
): Promise<Graph> {
  const sources = [inputs]
    .flat()
    .map((input) => sourceOf('the graph', input, { encoding: options.encoding }));
  const builder = new GraphBuilder();
  let done = 0;
  const sink: RecordSink = {
    row(subject, relation, object, _line, quote) {
      builder.add(subject, relation, object, quote);
      if (++done % PROGRESS_EVERY !== 0) return;
      options.signal?.throwIfAborted();
      options.onProgress?.({ stage: 'Reading facts', done });
    },
    literal: (feature) => builder.addFeature(feature),
  };
  for (const [position, source] of sources.entries())
    await readRecords(source, { roles: FACT_ROLES, options, sink }, position);
  return builder.build();
}

/** A file's facts in its order, repeats included. */
export async function readFacts(input: GraphInput, options: GraphInputOptions = {}): Promise<ListedFact[]> {
  const facts: ListedFact[] = [];
  const sink: RecordSink = {
    row: (subject, relation, object, line) => facts.push({ subject, relation, object, line }),
    literal: () => {},
  };
  const source = sourceOf('the facts', input, { encoding: options.encoding });
  await readRecords(source, { roles: FACT_ROLES, options, sink });
  return facts;
}

/** The last are a spreadsheet's errors, such as #DIV/0! and #NAME?. */
const MISSING = /^(?:n\/?a|nan|null|#n\/a|#[a-z/0]+[!?])?$/i;
const TYPED_LITERAL = /^"?(.*?)"?\^\^\S+$/s;

/** Rows of entity, attribute and value; a table with a column for each attribute; or an RDF file's literals. */
export async function readFeatures(
  input: GraphInput,
  { encoding }: Pick<GraphInputOptions, 'encoding'> = {},
): Promise<Feature[]> {
  const source = sourceOf('the features', input, { encoding });
  const features: Feature[] = [];
  const sink: RecordSink = {
    row(entity, attribute, text, line) {
      if (MISSING.test(text.trim())) return;
      const ambiguity = ambiguityOf(text.trim());
      if (ambiguity) throw new InputError(ambiguity, { file: source.name, line });
      features.push({ entity, attribute, value: featureValue(TYPED_LITERAL.exec(text)?.[1] ?? text) });
    },
    literal: (feature) => features.push(feature),
  };
  await readRecords(source, { roles: FEATURE_ROLES, options: {}, sink });
  return features;
}

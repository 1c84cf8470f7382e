import { InputError } from '../../core/errors.ts';
import { type Graph, GraphBuilder } from '../../graph/graph.ts';
import { holdsOneDocument, namedFormat } from '../../io/documents/formats.ts';
import { readDocuments } from '../../io/documents/read-documents.ts';
import { readGraph } from '../../io/graphs/read.ts';
import type { Source } from '../../io/source.ts';
import { streamText } from '../../io/text.ts';
import { sharedExtractor } from '../tools.ts';

const OPENING = 4096;

const TURTLE = /^\s*@?(?:prefix|base)\s.*</im;
const TABS_JSON_OR_TRIPLE = /\S\t+\S|^\s*(?:[<{[]|_:)/;
const WORDS_A_CELL = 3;

/** Sentences have commas too, but they have more words between them, and end in a stop. */
function isFactLine(line: string): boolean {
  const cells = line.split(/[,;]/).length;
  const isRow = cells >= 3 && line.split(' ').length <= WORDS_A_CELL * cells && !/[.!?]["”’]?\s*$/.test(line);
  return isRow || TABS_JSON_OR_TRIPLE.test(line);
}

/** In a plain text file, by whether most of its first lines look like facts. */
async function isProse(source: Source): Promise<boolean> {
  if (source.format !== '' && namedFormat(source.format) !== 'txt') return holdsOneDocument(source);
  const { value = '' } = await streamText(source).next();
  const opening: string = value.slice(0, OPENING);
  const lines = opening.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  return !TURTLE.test(opening) && 2 * lines.filter(isFactLine).length <= lines.length;
}

const holdsRecords = (source: Source): boolean =>
  namedFormat(source.format) !== undefined && !holdsOneDocument(source);

async function extracted(source: Source): Promise<Graph> {
  const extractor = await sharedExtractor();
  const builder = new GraphBuilder();
  for await (const { text, file } of readDocuments(source)) {
    for (const fact of extractor.extract(text))
      builder.add(fact.subject, fact.relation, fact.object, { ...fact, file });
  }
  return builder.build();
}

/** A table or a JSON file that is no graph may hold texts. If it holds neither, its fault as a graph is told. */
async function graphInRecords(source: Source): Promise<Graph> {
  return readGraph(source).catch((fault) => extracted(source).catch(() => Promise.reject(fault)));
}

function merged(graphs: readonly Graph[]): Graph {
  const builder = new GraphBuilder();
  for (const graph of graphs) {
    for (const fact of graph.facts()) {
      const [first, ...others] = graph.quotesOf(fact);
      for (const quote of [first, ...others]) builder.add(fact.subject, fact.relation, fact.object, quote);
    }
    for (const feature of graph.features) builder.addFeature(feature);
  }
  return builder.build();
}

/** One graph from dropped files: graph files as they are, and texts by the facts that they state. */
export async function openGraph(sources: readonly Source[]): Promise<Graph> {
  const graphs: Graph[] = [];
  // These are read together, which keeps the blank nodes of two RDF files apart.
  const graphFiles: Source[] = [];
  for (const source of sources) {
    if (await isProse(source)) graphs.push(await extracted(source));
    else if (holdsRecords(source)) graphs.push(await graphInRecords(source));
    else graphFiles.push(source);
  }
  if (graphFiles.length > 0) graphs.push(await readGraph(graphFiles));
  const graph = graphs.length === 1 ? graphs[0] : merged(graphs);
  if (graph.size > 0) return graph;
  throw new InputError(
    'No facts were found. Give sentences that state some, such as "Dimitar lives in Ravda", or a graph file.',
  );
}

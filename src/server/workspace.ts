import { deserialize, serialize } from 'node:v8';
import type { z } from 'zod';
import { InputError, UsageError } from '../core/errors.ts';
import { type RunOptions, sharedArray } from '../core/executor.ts';
import { Graph } from '../graph/graph.ts';
import { packGraph, unpackGraph } from '../graph/packed.ts';
import type { Model } from '../inference/model/model.ts';
import { packModel, unpackModel } from '../inference/model/pack.ts';
import { readGraph } from '../io/graphs/read.ts';
import { Refusal } from './failure.ts';
import { isGraphId, newId, SERVED_MODEL, type StoredKind } from './ids.ts';
import { type GraphInput, sourceOf } from './inputs.ts';
import { Shelf } from './shelf.ts';

export interface GraphSize {
  readonly facts: number;
  readonly entities: number;
  readonly relations: number;
}

/** A graph or a model in shared memory, so that sending it to a thread copies nothing. */
export interface Stored {
  readonly kind: StoredKind;
  readonly bytes: Uint8Array;
  readonly size: GraphSize;
}

export function storable(kind: StoredKind, packed: Uint8Array, graph: Graph): Stored {
  const bytes = sharedArray(Uint8Array, packed.length);
  bytes.set(packed);
  return {
    kind,
    bytes,
    size: { facts: graph.size, entities: graph.entities.size, relations: graph.relations.size },
  };
}

export function notStored(kind: StoredKind, id: string): Refusal {
  const maker = kind === 'graph' ? '/api/graphs' : '/api/learn';
  return new Refusal(
    'not_found',
    `there is no ${kind} ${JSON.stringify(id.slice(0, 80))}. Ids come from POST ${maker}, and only those used most recently are kept.`,
  );
}

/** One fact needs separators, which a path has none of. */
const FILE_NAME = /^[^\s,;|]*\.\w+$/;

/** What this thread has unpacked lately. */
const unpacked = new Shelf<Graph | Model>({ count: 6, bytes: Number.POSITIVE_INFINITY }, () => 0);

/** One request's view of the stored graphs and models. */
export class Workspace {
  readonly run: RunOptions;
  /** By id, what the request made; undefined for what it only used. */
  readonly touched = new Map<string, Stored | undefined>();
  private readonly stored: ReadonlyMap<string, Stored>;

  constructor(stored: ReadonlyMap<string, Stored>, run: RunOptions = {}) {
    this.stored = stored;
    this.run = run;
  }

  get hasServedModel(): boolean {
    return this.stored.has(SERVED_MODEL);
  }

  async graph(input: z.output<typeof GraphInput>): Promise<Graph> {
    if (Array.isArray(input)) return Graph.fromFacts(input);
    if (typeof input === 'string' && isGraphId(input)) return this.storedGraph(input);
    if (typeof input === 'string' && FILE_NAME.test(input)) {
      throw new UsageError('graph: the server opens no files. Send the text of the file, not its name.');
    }
    const file = typeof input === 'string' ? { text: input } : input;
    const source = sourceOf(file);
    const graph = await readGraph(source, { ...file, ...this.run });
    if (graph.size === 0) throw new InputError('there are no facts in it.', { file: source.name });
    return graph;
  }

  storedGraph(id: string): Graph {
    return this.open('graph', id, (bytes) => unpackGraph(deserialize(bytes)));
  }

  model(id: string = SERVED_MODEL): Model {
    return this.open('model', id, unpackModel);
  }

  keepGraph(graph: Graph): GraphSize & { id: string } {
    return this.keep(storable('graph', serialize(packGraph(graph)), graph));
  }

  keepModel(model: Model): GraphSize & { id: string } {
    return this.keep(storable('model', packModel(model), model.graph));
  }

  private keep(item: Stored): GraphSize & { id: string } {
    const id = newId(item.kind);
    this.touched.set(id, item);
    return { id, ...item.size };
  }

  private open<Item extends Graph | Model>(
    kind: StoredKind,
    id: string,
    unpack: (bytes: Uint8Array) => Item,
  ): Item {
    const stored = this.stored.get(id);
    if (stored?.kind !== kind) throw notStored(kind, id);
    this.touched.set(id, undefined);
    const item = (unpacked.use(id) as Item | undefined) ?? unpack(stored.bytes);
    unpacked.put(id, item);
    return item;
  }
}

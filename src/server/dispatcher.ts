import type { RunOptions } from '../core/executor.ts';
import type { Failure } from './failure.ts';
import { SERVED_MODEL } from './ids.ts';
import { Lane } from './lane.ts';
import { SERVER_LIMITS } from './limits.ts';
import type { LaneName, Operation } from './operation.ts';
import { Shelf } from './shelf.ts';
import type { Stored } from './workspace.ts';

type ThreadLane = Exclude<LaneName, 'loop'>;

/** Sends requests to threads, and holds the graphs and models that they store. */
export class Dispatcher {
  readonly shelf = new Shelf<Stored>(SERVER_LIMITS.stored, ({ bytes }) => bytes.length);
  private readonly lanes = { quick: new Lane('quick'), heavy: new Lane('heavy'), job: new Lane('job') };
  /** Kept off the shelf, so that nothing pushes it out. */
  private readonly servedModel?: Stored;

  constructor(servedModel?: Stored) {
    this.servedModel = servedModel;
  }

  stored(): Map<string, Stored> {
    const stored = new Map(this.shelf.all);
    return this.servedModel ? stored.set(SERVED_MODEL, this.servedModel) : stored;
  }

  async run(
    lane: ThreadLane,
    { path }: Operation,
    body: Uint8Array,
    options?: RunOptions,
  ): Promise<Uint8Array | Failure> {
    const { result, touched } = await this.lanes[lane].run({ path, body, stored: this.stored() }, options);
    for (const [id, made] of touched) {
      if (made) this.shelf.put(id, made);
      else this.shelf.use(id);
    }
    return result;
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map((lane) => lane.close()));
  }
}

import type { Job } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { type Adjacency, forward } from '../../graph/adjacency.ts';
import { Heap } from '../../neural/heap.ts';
import { Tape } from '../../neural/tape.ts';
import type { Descriptions } from '../bias/descriptions.ts';
import { LinkBias, type LinkComparisons } from '../bias/link-bias.ts';
import { EmbeddingSpace, type Embeddings } from '../embeddings/embeddings.ts';
import { assemble, type Example } from './batch.ts';
import type { Drill } from './drills.ts';
import { marginLoss, scoreLinks } from './equations.ts';
import { NegativeSampler } from './negatives.ts';
import type { Settings } from './settings.ts';
import { SubgraphFinder } from './subgraph.ts';
import { type Shape, weightsIn } from './weights.ts';

export interface Course {
  readonly adjacency: Adjacency;
  readonly drills: Drill[];
  readonly shape: Shape;
  readonly settings: Settings;
  readonly features: Descriptions;
  readonly comparisons?: LinkComparisons;
  readonly embeddings?: Embeddings;
  /** In shared memory: the current weights, and a place for each shard's gradient. */
  readonly weights: Float32Array;
  readonly gradients: Float32Array[];
}

export interface Shard {
  readonly drill: number;
  /** Places among the drill's hidden facts. */
  readonly facts: number[];
  readonly seeds: number[];
  /** Which of `gradients` to fill. Without it only the loss is taken, with no dropout. */
  readonly slot?: number;
}

export interface ShardResult {
  readonly loss: number;
  readonly work: number;
}

/** Work counts edges passed through the layers. These cost about as much as this many. */
const NODE_WORK = 8;
const EXAMPLE_WORK = 200;

const job: Job<Course, Shard, ShardResult> = {
  name: 'inference/network/gradient',
  prepare(course) {
    const { shape, settings, features, comparisons } = course;
    const heap = new Heap();
    const values = heap.floats(course.weights.length);
    const gradient = heap.floats(values.length);
    const [fixed, learning] = [weightsIn(shape, values), weightsIn(shape, values, gradient)];
    const negatives = new NegativeSampler(course.adjacency);
    const space = course.embeddings && new EmbeddingSpace(course.embeddings);
    const stages = course.drills.map(({ hidden, visible, usesEmbeddings }) => ({
      hidden,
      shape,
      adjacency: visible,
      finder: new SubgraphFinder(visible, shape),
      bias:
        comparisons &&
        new LinkBias(visible, { features, comparisons, embeddings: usesEmbeddings ? space : undefined }),
    }));

    return ({ drill, facts, seeds, slot }) =>
      heap.borrow(() => {
        const stage = stages[drill];
        const random = new Random(...seeds);
        const examples = facts.flatMap((place): Example[] => {
          const fact = stage.hidden.subarray(3 * place, 3 * place + 3);
          const relation = fact[1];
          const links = [[fact[0], fact[2]]];
          for (let index = 0; index < settings.negatives; index++) {
            links.push(negatives.corrupt(fact, index, stage.adjacency, random));
          }
          return links.map(([subject, object]) => ({
            relation,
            subgraph: stage.finder.enclosing(subject, forward(relation), object),
          }));
        });
        const learns = slot !== undefined;
        const batch = assemble(
          heap,
          stage,
          examples,
          learns ? { chance: settings.dropout, random } : undefined,
        );
        values.set(course.weights);
        const tape = new Tape(heap);
        const scores = scoreLinks(tape, learns ? learning : fixed, batch);
        const { loss, slopes } = marginLoss(scores.values, 1 + settings.negatives);
        if (learns) {
          gradient.fill(0);
          tape.backward(scores, slopes);
          course.gradients[slot].set(gradient);
        }
        return {
          loss,
          work: batch.edges.length / 3 + NODE_WORK * batch.labels.rows + EXAMPLE_WORK * examples.length,
        };
      });
  },
};
export default job;

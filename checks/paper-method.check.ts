import { evaluate, learn, readFacts, readGraph, workerPool } from '../src/index.ts';
import { atLeast, shared } from './harness.ts';

/** GraIL's published AUC-PR. */
const GRAIL = { WN18RR_v1: 0.943, fb237_v1: 0.847, nell_v1: 0.861 };

for (const [split, published] of Object.entries(GRAIL)) {
  const path = (file: string): string => shared('data/graphs/inductive', `${split}${file}`);
  const model = await learn(await readGraph(path('/train.txt')), {
    method: 'paper',
    executor: workerPool(2),
  });
  const { aucPr } = await evaluate(model, await readFacts(path('_ind/test.txt')), {
    graph: await readGraph(path('_ind/train.txt')),
    protocol: 'grail',
  });
  atLeast(`${split}: AUC-PR under GraIL's protocol`, aucPr ?? 0, Number((published - 0.01).toFixed(3)));
}

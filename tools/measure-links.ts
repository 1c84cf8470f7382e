/**
 * Reproduces the link-prediction figures, as rows of a Markdown table. Build first.
 *
 *   npx tsx tools/measure-links.ts                          the nine inductive splits
 *   npx tsx tools/measure-links.ts --valid WN18RR FB15k-237 codex-s
 *   npx tsx tools/measure-links.ts --ablation fb237_v1      and without each part, and with the network
 */
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { measureSplit, type SplitOptions } from '../checks/link-splits.ts';
import { workerPool } from '../src/index.ts';

const INDUCTIVE = ['WN18RR', 'fb237', 'nell'].flatMap((family) =>
  [1, 2, 3].map((version) => `${family}_v${version}`),
);
const ABLATIONS: Record<string, SplitOptions> = {
  'without rules': { without: ['rules'] },
  'without bias': { without: ['bias'] },
  'without embeddings': { without: ['embeddings'] },
  'with network': { with: ['network'] },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    valid: { type: 'boolean' },
    ablation: { type: 'boolean' },
    workers: { type: 'string', default: String(availableParallelism()) },
  },
});
const common = { withValid: values.valid, executor: workerPool(Number(values.workers)) };

console.log('| Split | Model | MRR | Hits@1 | Hits@10 | Rules only | Popularity | Accuracy |');
console.log('|---|---|---|---|---|---|---|---|');
for (const split of positionals.length > 0 ? positionals : INDUCTIVE) {
  for (const [variant, options] of Object.entries({ default: {}, ...(values.ablation && ABLATIONS) })) {
    const { mrr, hits1, hits10, baselines, accuracy } = await measureSplit(split, { ...common, ...options });
    const figures = [mrr, hits1, hits10, baselines.rules.mrr, baselines.popularity.mrr, accuracy];
    console.log(`| ${[split, variant, ...figures.map((figure) => figure?.toFixed(3) ?? '')].join(' | ')} |`);
  }
}

import { existsSync } from 'node:fs';
import { type Evaluation, evaluate, type LearnOptions, learn, readFacts, readGraph } from '../src/index.ts';
import { shared } from './harness.ts';

export interface SplitOptions extends LearnOptions {
  /** Whether `learn` is given the split's validation facts, and their negatives where there are any. */
  readonly withValid?: boolean;
}

/**
 * Learns from a benchmark's training file and evaluates as its published figures do: an inductive split
 * (`fb237_v1`) on the validation and test facts of its second graph, any other on its test facts.
 */
export async function measureSplit(
  name: string,
  { withValid, ...options }: SplitOptions = {},
): Promise<Evaluation> {
  const isInductive = /_v\d$/.test(name);
  const folder = shared('data/graphs', isInductive ? 'inductive' : '', name);
  const negativesOf = (part: string): ReturnType<typeof readFacts> | undefined =>
    withValid && existsSync(`${folder}/${part}_negatives.txt`)
      ? readFacts(`${folder}/${part}_negatives.txt`)
      : undefined;
  const valid = await readFacts(`${folder}/valid.txt`);
  const model = await learn(await readGraph(`${folder}/train.txt`), {
    ...options,
    valid: withValid ? valid : undefined,
    negatives: await negativesOf('valid'),
  });
  const { executor } = options;
  if (!isInductive) {
    return evaluate(model, await readFacts(`${folder}/test.txt`), {
      known: valid,
      negatives: await negativesOf('test'),
      executor,
    });
  }
  const facts = [
    ...(await readFacts(`${folder}_ind/valid.txt`)),
    ...(await readFacts(`${folder}_ind/test.txt`)),
  ];
  return evaluate(model, facts, { graph: await readGraph(`${folder}_ind/train.txt`), executor });
}

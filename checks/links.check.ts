/** The default model against the best published figures on the three smallest inductive splits. */
import { atLeast } from './harness.ts';
import { measureSplit } from './link-splits.ts';

for (const [split, bestPeer] of Object.entries({ WN18RR_v1: 0.741, fb237_v1: 0.487, nell_v1: 0.73 })) {
  atLeast(`${split}: filtered MRR on unseen entities`, (await measureSplit(split)).mrr ?? 0, bestPeer);
}

import type { Adjacency } from '../graph/adjacency.ts';
import { mineRuleSet } from './mine.ts';
import { type MiningOptions, miningSettings } from './mine-options.ts';

/** A brief look only: it is to give advice, not rules. */
const WORK = 1e8;
const LONGEST_TRIED = 5;

/** Why no rule passed, and which option would change that. It finds out by loosening one option at a time. */
export async function whyNoRules(adjacency: Adjacency, options: MiningOptions = {}): Promise<string> {
  const settings = miningSettings(options);
  const { minSupport, minConfidence, minPcaConfidence, minHeadCoverage, maxLength } = settings;
  const mine = (changes: MiningOptions): ReturnType<typeof mineRuleSet> =>
    mineRuleSet(adjacency, { ...options, work: Math.min(settings.work, WORK), ...changes });
  const finds = async (changes: MiningOptions): Promise<boolean> => (await mine(changes)).heads.length > 0;
  const most = (values: Float64Array): number => values.reduce((best, value) => Math.max(best, value), 0);

  if (minHeadCoverage > 0 && (await finds({ minHeadCoverage: 0 }))) {
    return `No rule covers ${minHeadCoverage} of its head's facts. Lower --min-head-coverage.`;
  }
  if (minPcaConfidence > 0 && (await finds({ minPcaConfidence: 0 }))) {
    return `No rule has a PCA confidence of ${minPcaConfidence}. Lower --min-pca-confidence.`;
  }
  const unsure = await mine({ minConfidence: minConfidence / 100 });
  if (unsure.heads.length > 0) {
    return `No rule has a confidence of ${minConfidence}; the best has ${most(unsure.confidence).toPrecision(2)}. Lower --min-confidence.`;
  }
  const rare = await mine({ minSupport: 1 });
  if (rare.heads.length > 0) {
    return `No rule has a support of ${minSupport}; the best has ${most(rare.support)}. Lower --min-support, or add facts.`;
  }
  if (maxLength < LONGEST_TRIED && (await finds({ maxLength: LONGEST_TRIED }))) {
    return `No rule has a body of ${maxLength} or fewer atoms, but longer ones exist. Raise --max-length.`;
  }
  if (
    await finds({
      minSupport: 1,
      minConfidence: minConfidence / 100,
      minPcaConfidence: 0,
      minHeadCoverage: 0,
    })
  ) {
    return 'No rule passes all the floors together. Lower --min-support and --min-confidence, and any other floor that you set.';
  }
  return `No rule was found: a rule needs facts whose subject and object are also joined by a path of other facts, and this graph has next to none within --max-length ${maxLength}. Add facts, raise --max-length, or check that each entity has one spelling (semlens inspect).`;
}

import { LimitError } from '../core/errors.ts';
import { type Adjacency, factCount } from '../graph/adjacency.ts';
import { mineRuleSet } from './mine.ts';
import { type MiningOptions, miningSettings } from './mine-options.ts';

/** A brief look only: it is to give advice, not rules. */
const WORK = 1e8;
const LONGEST_TRIED = 5;
/** In a larger graph the looks would take many times as long as the search that found nothing. */
const MOST_FACTS = 100_000;
const LOWER_ALL =
  'No rule passes all the floors together. Lower `minSupport` and `minConfidence`, and any other floor that you set.';

/** Why no rule passed, and which option would change that. */
export async function whyNoRules(adjacency: Adjacency, options: MiningOptions = {}): Promise<string> {
  if (factCount(adjacency) > MOST_FACTS) return LOWER_ALL;
  return loosenEach(adjacency, options).catch((error) => {
    // A looser search is too large only if it has rules to find.
    if (error instanceof LimitError) return LOWER_ALL;
    throw error;
  });
}

async function loosenEach(adjacency: Adjacency, options: MiningOptions): Promise<string> {
  const settings = miningSettings(options);
  const { minSupport, minConfidence, minPcaConfidence, minHeadCoverage, maxLength } = settings;
  const mine = (changes: MiningOptions): ReturnType<typeof mineRuleSet> =>
    mineRuleSet(adjacency, { ...options, work: Math.min(settings.work, WORK), ...changes });
  const finds = async (changes: MiningOptions): Promise<boolean> => (await mine(changes)).heads.length > 0;
  const most = (values: Float64Array): number => values.reduce((best, value) => Math.max(best, value), 0);

  if (minHeadCoverage > 0 && (await finds({ minHeadCoverage: 0 }))) {
    return `No rule covers ${minHeadCoverage} of its head's facts. Lower \`minHeadCoverage\`.`;
  }
  if (minPcaConfidence > 0 && (await finds({ minPcaConfidence: 0 }))) {
    return `No rule has a PCA confidence of ${minPcaConfidence}. Lower \`minPcaConfidence\`.`;
  }
  const unsure = await mine({ minConfidence: minConfidence / 100 });
  if (unsure.heads.length > 0) {
    return `No rule has a confidence of ${minConfidence}; the best has ${most(unsure.confidence).toPrecision(2)}. Lower \`minConfidence\`.`;
  }
  const rare = await mine({ minSupport: 1 });
  if (rare.heads.length > 0) {
    return `No rule has a support of ${minSupport}; the best has ${most(rare.support)}. Add facts. Or lower \`minSupport\`.`;
  }
  if (maxLength < LONGEST_TRIED && (await finds({ maxLength: LONGEST_TRIED }))) {
    return `No rule has a body of ${maxLength} or fewer atoms, but longer ones exist. Raise \`maxLength\`.`;
  }
  if (
    await finds({
      minSupport: 1,
      minConfidence: minConfidence / 100,
      minPcaConfidence: 0,
      minHeadCoverage: 0,
    })
  ) {
    return LOWER_ALL;
  }
  return `No rule was found: a rule needs facts whose subject and object are also joined by a path of other facts, and this graph has next to none of up to ${maxLength} atoms. Add facts, or inspect the graph to see that each entity has one spelling. Or raise \`maxLength\`.`;
}

import { range } from '../../core/int-arrays.ts';
import { mix, Random } from '../../core/random.ts';
import { type Adjacency, buildAdjacency, factCount, triplesOf } from '../../graph/adjacency.ts';

/** A rehearsal of prediction: the facts to be found, and the graph to find them from. */
export interface Fold {
  readonly visible: Adjacency;
  readonly hidden: Adjacency;
  /** Of the facts in the two together. */
  readonly hiddenShare: number;
  /** `sample` hides the user's validation facts. */
  readonly kind: 'usual' | 'sample';
  /** Its place among the folds of its kind. */
  readonly turn: number;
}

const USUAL_SHARE = 0.1;
/** A large graph has facts to spare, and what is learned without them is then closer to the final model. */
const LEAST_SHARE = 0.05;
/** Folds are added until they hide about this many facts. */
export const WANTED_FACTS = 6000;
const FACTS_FOR_ONE_FOLD = 200;
const FEWEST_IN_ONE_FOLD = 40;
const RESERVED_ONE_IN = 10;

/** `sample` is [facts × 3], and shares no fact with the graph. */
export function planFolds(adjacency: Adjacency, sample: Int32Array, seed: number): Fold[] {
  const folds: Fold[] = [];
  const facts = factCount(adjacency);
  if (sample.length > 0) folds.push(sampleFold(adjacency, sample));
  if (sample.length > 0 && factCount(folds[0].hidden) >= WANTED_FACTS) return folds;
  const share = Math.max(LEAST_SHARE, Math.min(USUAL_SHARE, (2 * WANTED_FACTS) / facts));
  const count = Math.min(1 / USUAL_SHARE, Math.ceil(WANTED_FACTS / (share * facts)));
  const triples = triplesOf(adjacency);
  const order = new Random(seed).shuffle(range(facts));
  for (let index = 0; index < count; index++) {
    folds.push(hide(adjacency, triples, order, index, share));
  }
  return folds;
}

/** For a scorer that takes too long to be learned once for each of many folds. */
export function singleFold(adjacency: Adjacency, sample: Int32Array, seed: number): Fold {
  if (sample.length / 3 >= FACTS_FOR_ONE_FOLD) return sampleFold(adjacency, sample);
  const facts = factCount(adjacency);
  const share = Math.max(
    LEAST_SHARE,
    Math.min(USUAL_SHARE, (2 * FACTS_FOR_ONE_FOLD) / facts),
    Math.min(2 * USUAL_SHARE, FEWEST_IN_ONE_FOLD / facts),
  );
  const order = new Random(seed).shuffle(range(facts));
  return hide(adjacency, triplesOf(adjacency), order, 0, share);
}

/** Hides nothing. */
export function wholeFold(adjacency: Adjacency): Fold {
  return { ...sampleFold(adjacency, new Int32Array()), kind: 'usual' };
}

function sampleFold(visible: Adjacency, sample: Int32Array): Fold {
  const hidden = buildAdjacency(sample, visible.entityCount, visible.relationCount);
  return {
    visible,
    hidden,
    hiddenShare: factCount(hidden) / (factCount(visible) + factCount(hidden)),
    kind: 'sample',
    turn: 0,
  };
}

/** Whether a fold is a sample large enough to show how the facts sought differ from the graph's. */
export function isTellingSample({ kind, hidden }: Fold): boolean {
  return kind === 'sample' && factCount(hidden) >= FACTS_FOR_ONE_FOLD;
}

/** The folds that probabilities are learned on. They all hide the same share. */
export function typicalFolds(folds: readonly Fold[]): Fold[] {
  const usual = folds.filter(({ kind }) => kind === 'usual');
  return usual.length > 0 ? usual : folds.slice(0, 1);
}

/**
 * Whether a query is kept from the judge, to report on it. The folds take turns, since a few queries of hubs can
 * hold many of the answers, and the report would otherwise hang on whether those are among them.
 */
export function isReserved(source: number, step: number, turn: number): boolean {
  return ((mix(mix(source + 1) + step) >>> 0) + turn) % RESERVED_ONE_IN === 0;
}

function hide(
  { entityCount, relationCount }: Adjacency,
  triples: Int32Array,
  order: Int32Array,
  turn: number,
  share: number,
): Fold {
  const start = Math.round(turn * share * order.length);
  const end = Math.round((turn + 1) * share * order.length);
  const graphOf = (facts: Int32Array): Adjacency => {
    const own = new Int32Array(3 * facts.length).map((_, at) => triples[3 * facts[(at / 3) | 0] + (at % 3)]);
    return buildAdjacency(own, entityCount, relationCount);
  };
  return {
    visible: graphOf(order.filter((_, place) => place < start || place >= end)),
    hidden: graphOf(order.subarray(start, end)),
    hiddenShare: share,
    kind: 'usual',
    turn,
  };
}

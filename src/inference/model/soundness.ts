import { LIMITS } from '../../core/limits.ts';
import type { PackedGraph } from '../../graph/packed.ts';
import { PARALLEL, type RuleSet } from '../../rules/rule-set.ts';
import type { Comparison, StepComparisons } from '../bias/comparison.ts';
import { isNumeric } from '../bias/descriptions.ts';
import type { Calibration } from '../calibration.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import { RECORD_WIDTH, type RecordedPaths } from '../evidence/path-records.ts';
import { USUAL_SETTINGS } from '../network/settings.ts';
import type { Network } from '../network/train.ts';
import { networkSize } from '../network/weights.ts';
import { type Perceptron, perceptronSize } from '../perceptron/perceptron.ts';
import type { Judge } from './judge.ts';
import { METHODS, type Model } from './model.ts';

/*
 * A checksum finds damage, but not a file that some other program wrote. These tests cover what the scorers rely
 * on: sizes that agree, and numbers that stay within what they index. They may throw where a part is missing.
 */

export type PackedModel = Omit<Model, 'graph'> & { readonly graph: PackedGraph };

export function isSound(model: PackedModel): boolean {
  const { graph, judge, network, embeddings, calibrations, summary } = model;
  const stepCount = 2 * graph.relations.length;
  return (
    METHODS.includes(model.method) &&
    isGraph(graph) &&
    model.features.every(isFeature) &&
    isRuleSet(model.rules, stepCount) &&
    ifGiven(judge, (own) => isJudge(own, stepCount)) &&
    ifGiven(network, (own) => isNetwork(own, stepCount)) &&
    ifGiven(model.comparisons, areComparisons) &&
    ifGiven(embeddings, (own) => areEmbeddings(own, graph.entities.length, stepCount)) &&
    ifGiven(calibrations.heldOut, isCalibration) &&
    ifGiven(calibrations.labelled, isCalibration) &&
    [...summary.parts, ...summary.notes].every(isText)
  );
}

const ifGiven = <Part>(part: Part | undefined, holds: (part: Part) => boolean): boolean =>
  part === undefined || holds(part);
const isText = (value: unknown): boolean => typeof value === 'string';
const isBelow = (value: number, bound: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < bound;
const isShare = (value: number): boolean => Number.isFinite(value) && value > 0 && value < 1;
const isWidth = (value: number): boolean => Number.isInteger(value) && value > 0 && value % 8 === 0;
const areFloats = (values: Float32Array, length: number): boolean =>
  values instanceof Float32Array && values.length === length;
const areIndices = (values: Int32Array, bound: number): boolean =>
  values instanceof Int32Array && values.every((value) => isBelow(value, bound));
const areNames = (names: readonly string[]): boolean =>
  Array.isArray(names) && names.every(isText) && new Set(names).size === names.length;

function isFeature({ entity, attribute, value }: Model['features'][number]): boolean {
  return isText(entity) && isText(attribute) && typeof value !== 'undefined';
}

function isGraph({ entities, relations, triples, features = [], quotes = [] }: PackedGraph): boolean {
  return (
    areNames(entities) &&
    areNames(relations) &&
    triples instanceof Int32Array &&
    triples.length % 3 === 0 &&
    triples.every((id, at) => isBelow(id, (at % 3 === 1 ? relations : entities).length)) &&
    features.every(isFeature) &&
    quotes.every(({ subject, relation, object, sentence }) =>
      [subject, relation, object, sentence].every(isText),
    )
  );
}

function isRuleSet(rules: RuleSet, stepCount: number): boolean {
  const { heads, bodyStarts, steps, flags, confidence } = rules;
  const hasBody = (_head: number, rule: number): boolean => {
    const length = bodyStarts[rule + 1] - bodyStarts[rule];
    return flags[rule] & PARALLEL ? length === 2 : length >= 1 && length <= LIMITS.ruleLength;
  };
  return (
    areIndices(heads, stepCount / 2) &&
    areIndices(steps, stepCount) &&
    areIndices(bodyStarts, steps.length + 1) &&
    flags instanceof Uint8Array &&
    flags.length === heads.length &&
    [rules.support, rules.bodySize, rules.pcaBodySize, confidence].every(
      (column) => column instanceof Float64Array && column.length === heads.length,
    ) &&
    heads.every(hasBody) &&
    confidence.every(Number.isFinite)
  );
}

function isJudge({ paths = [], ranking, level, verdict }: Judge, stepCount: number): boolean {
  return (
    paths.every((own) => isTree(own, stepCount)) &&
    [ranking, level, verdict ?? level].every((own) => isPerceptron(own, stepCount))
  );
}

/** Each subtree ends after its root and within its parent's, and none is deeper than a rule is long. */
function isTree({ steps, ends, records }: RecordedPaths, stepCount: number): boolean {
  if (!areIndices(steps, stepCount) || !areIndices(ends, steps.length + 1) || ends[0] !== steps.length)
    return false;
  const open = [steps.length];
  for (let node = 1; node < steps.length; node++) {
    while (open[open.length - 1] === node) open.pop();
    if (!(ends[node] > node && ends[node] <= open[open.length - 1]) || open.length > LIMITS.ruleLength)
      return false;
    open.push(ends[node]);
  }
  return steps.length > 0 && areFloats(records, steps.length * RECORD_WIDTH);
}

function isPerceptron(perceptron: Perceptron, stepCount: number): boolean {
  const { stretches, gains, shifts, ceilings } = perceptron.scales;
  return (
    [stretches, gains, shifts, ceilings].every((scale) => areFloats(scale, gains.length)) &&
    isWidth(perceptron.hidden) &&
    perceptron.stepCount === stepCount &&
    areFloats(perceptron.weights, perceptronSize(perceptron))
  );
}

function isNetwork({ shape, weights, comparisons }: Network, stepCount: number): boolean {
  return (
    2 * shape.relationCount === stepCount &&
    (['hops', 'mostNodes', 'mostEdges', 'layers'] as const).every((name) =>
      isBelow(shape[name], USUAL_SETTINGS[name] + 1),
    ) &&
    isWidth(shape.width) &&
    areFloats(weights, networkSize(shape)) &&
    ifGiven(comparisons, ({ features, edges }) => areComparisons(features) && areComparisons(edges))
  );
}

function areComparisons(byStep: readonly StepComparisons[]): boolean {
  const isComparison = ({ trait, against, agreement }: Comparison): boolean =>
    isShare(agreement) && (isNumeric(trait) ? isNumeric(against) : against === trait);
  return byStep.every(
    ({ withReached, withSource }) => withReached.every(isComparison) && withSource.every(isComparison),
  );
}

function areEmbeddings(embeddings: Embeddings, entityCount: number, stepCount: number): boolean {
  const { width, vectors, inertia } = embeddings;
  return (
    embeddings.entityCount === entityCount &&
    embeddings.stepCount === stepCount &&
    isWidth(width) &&
    areFloats(vectors, (entityCount + stepCount) * width) &&
    areFloats(inertia, entityCount + stepCount)
  );
}

function isCalibration(calibration: Calibration): boolean {
  const { knots, logOdds, offsets } = calibration.curve;
  return (
    [knots, logOdds, offsets].every((numbers) => numbers.every(Number.isFinite)) &&
    knots.length >= 2 &&
    logOdds.length === knots.length &&
    (calibration.basis === 'labelled' || [calibration.hiddenShare, calibration.missingRate].every(isShare))
  );
}

import type { Random } from '../../src/core/random.ts';
import {
  CUE_SCALE,
  CUE_SLOTS,
  DIMENSIONS,
  SLOTS_PER_SENSE,
  TRAIT_SCALE,
  TRAITS,
} from '../../src/diversity/senses/layout.ts';
import { TOPIC_STEP, type Usage } from '../../src/diversity/senses/sense-model.ts';
import { softmax } from '../../src/diversity/senses/softmax.ts';
import type { Taxonomy } from '../../src/taxonomy/taxonomy.ts';
import type { Example } from './examples.ts';
import type { Standing } from './knowledge.ts';
import { addScaled, quantise } from './vectors.ts';

export interface Use extends Example {
  /** [senses × SLOTS_PER_SENSE] */
  readonly slots: Int32Array;
  readonly context: Float32Array;
}

const EPOCHS = 2;
const LEARNING_RATE = 0.15;
/** Imagined uses: of every sense, and of every sense in an average context. */
const COUNT_SMOOTHING = 0.3;
const TOPIC_SMOOTHING = 3;

/**
 * WordNet's own order of senses was counted on the same texts, so it would give away their answers. The
 * counts here come from `uses` alone, and the order is not used.
 */
function countTraits(uses: readonly Use[], taxonomy: Taxonomy, standing: Standing): Int8Array {
  const { starts, items } = taxonomy.packed.wordSenses;
  const byEntry = new Float64Array(items.length);
  const bySense = new Float64Array(taxonomy.senseCount);
  for (const { word, rank, weight } of uses) {
    byEntry[starts[word] + rank] += weight;
    bySense[items[starts[word] + rank]] += weight;
  }
  const traits = new Float32Array(items.length * TRAITS);
  for (let word = 0; word + 1 < starts.length; word++) {
    if (!taxonomy.isAmbiguous(word)) continue;
    const counts = byEntry.subarray(starts[word], starts[word + 1]);
    const total = counts.reduce((sum, count) => sum + count);
    const rows = Array.from(taxonomy.sensesOf(word), (sense, rank) => [
      Math.log(counts[rank] + COUNT_SMOOTHING) / 2,
      Math.log1p(bySense[sense] - counts[rank]) / 2,
      ...standing(word, sense),
    ]);
    const means = rows[0].map((_, trait) => rows.reduce((sum, row) => sum + row[trait], 0) / rows.length);
    rows.forEach((row, rank) => {
      traits.set(
        [Math.log1p(total) / 3, ...row.map((value, trait) => value - means[trait])],
        (starts[word] + rank) * TRAITS,
      );
    });
  }
  return quantise(traits, 1 / TRAIT_SCALE);
}

/** Softmax regression over each word's senses, by AdaGrad. */
function fitCues(uses: readonly Use[], random: Random): Int8Array {
  const weights = new Float32Array(CUE_SLOTS);
  const squares = new Float32Array(CUE_SLOTS).fill(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { rank: right, weight, slots } of random.shuffle([...uses])) {
      const slotsOf = (rank: number): Int32Array =>
        slots.subarray(rank * SLOTS_PER_SENSE, (rank + 1) * SLOTS_PER_SENSE);
      const scores = Array.from({ length: slots.length / SLOTS_PER_SENSE }, (_, rank) =>
        slotsOf(rank).reduce((sum, slot) => sum + weights[slot], 0),
      );
      softmax(scores).forEach((probability, rank) => {
        const gradient = weight * (Number(rank === right) - probability);
        for (const slot of slotsOf(rank)) {
          squares[slot] += gradient ** 2;
          weights[slot] += (LEARNING_RATE * gradient) / Math.sqrt(squares[slot]);
        }
      });
    }
  }
  return quantise(weights, 1 / CUE_SCALE);
}

function averageTopics(uses: readonly Use[], taxonomy: Taxonomy): Pick<Usage, 'topicRows' | 'topics'> {
  const topicRows = new Uint16Array(taxonomy.senseCount);
  const totals = [0];
  const average = new Float32Array(DIMENSIONS);
  const rowOf = ({ word, rank }: Use): number => {
    const sense = taxonomy.sensesOf(word)[rank];
    topicRows[sense] ||= totals.push(0) - 1;
    return topicRows[sense];
  };
  const allWeight = uses.reduce((sum, { weight }) => sum + weight, 0);
  for (const use of uses) {
    const row = rowOf(use);
    totals[row] += use.weight;
    addScaled(average, 0, use.weight / allWeight, use.context, 0);
  }
  const topics = new Float32Array(totals.length * DIMENSIONS);
  for (const use of uses) {
    const row = rowOf(use);
    const share = use.weight / (totals[row] + TOPIC_SMOOTHING);
    addScaled(topics, row, share, use.context, 0);
    addScaled(topics, row, -share, average, 0);
  }
  return { topicRows, topics: quantise(topics, TOPIC_STEP) };
}

export function learnUsage(
  uses: readonly Use[],
  taxonomy: Taxonomy,
  standing: Standing,
  random: Random,
): Usage {
  return {
    traits: countTraits(uses, taxonomy, standing),
    cueWeights: fitCues(uses, random),
    ...averageTopics(uses, taxonomy),
  };
}

import type { Tape, Tensor } from '../../neural/tape.ts';
import type { Batch } from './batch.ts';
import type { LayerWeights, Weights } from './weights.ts';

// The subgraph network of Popov's "Towards Uniform Semantic Interpretation", by the paper's equation numbers.

/** [examples × 1]: the score of each link in the batch. */
export function scoreLinks(tape: Tape, weights: Weights, batch: Batch): Tensor {
  const states: Tensor[] = [];
  for (const layer of weights.layers) {
    const before = states.at(-1) ?? batch.labels;
    states.push(combine(tape, layer, before, aggregate(tape, layer, before, batch)));
  }
  return readOut(tape, weights, states, batch);
}

/**
 * AGGREGATE of eq. 7, in the full form of eq. 9: a_t = Σ_r Σ_s α · W_r · h_s + B_t.
 * The paper prints h_r for the neighbour's state h_s. B_t is a mean over t's edges, so that hubs stay in range.
 */
function aggregate(tape: Tape, layer: LayerWeights, states: Tensor, batch: Batch): Tensor {
  const projected = tape.product(states, layer.bases);
  const messages = tape.sendMessages(
    batch.edges,
    projected,
    layer.mixtures,
    attention(tape, layer, states, batch),
  );
  return tape.sum(messages, tape.product(batch.messageBias, layer.bias));
}

/** α of eq. 9, which sees both ends of an edge, its relation, and the relation being judged. */
function attention(tape: Tape, layer: LayerWeights, states: Tensor, batch: Batch): Tensor {
  const bySource = tape.product(states, layer.bySource);
  const byTarget = tape.sum(
    tape.product(states, layer.byTarget),
    tape.mixRows(batch.nodeRelations, layer.byJudged),
  );
  return tape.attend(batch.edges, bySource, byTarget, layer.byStep, layer.attention);
}

/** COMBINE of eq. 8, in the form of eq. 10: h_t = ReLU(W_self · h_t + a_t). */
function combine(tape: Tape, layer: LayerWeights, states: Tensor, aggregated: Tensor): Tensor {
  return tape.relu(tape.sum(tape.product(states, layer.self), aggregated));
}

/** Eq. 11: h_G, the mean state of each subgraph's nodes. */
function subgraphState(tape: Tape, states: Tensor, batch: Batch): Tensor {
  return tape.mixRows(batch.means, states);
}

/**
 * Eq. 12: score = Wᵀ[h_G ⊕ h_u ⊕ h_v ⊕ e_r]. As in GraIL, every layer's states are read, not only the last's.
 * The judged link is no edge of its subgraph, so its bias joins here.
 */
function readOut(tape: Tape, weights: Weights, layers: Tensor[], batch: Batch): Tensor {
  const offsets = tape.mixRows(batch.relations, weights.linkOffsets);
  const parts = [
    ...layers.map((states) => subgraphState(tape, states, batch)),
    ...layers.map((states) => tape.mixRows(batch.sources, states)),
    ...layers.map((states) => tape.mixRows(batch.targets, states)),
    tape.mixRows(batch.relations, weights.relations),
    tape.relu(tape.sum(tape.product(batch.linkBias, weights.linkBias), offsets)),
  ];
  return tape.weigh(parts, weights.readout);
}

/** γ of eq. 13. */
const MARGIN = 10;

/**
 * Eq. 13: Σ max(0, score(n) − score(p) + γ), and its slope in each score. The scores come in groups of `size`:
 * a true fact, then the negatives made from it. Half of a fact's weight is on its own negatives. The other half
 * is on all the negatives, for without those pairs e_r would cancel, and no one threshold would suit two relations.
 */
export function marginLoss(scores: Float32Array, size: number): { loss: number; slopes: Float32Array } {
  const slopes = new Float32Array(scores.length);
  const groups = scores.length / size;
  let loss = 0;
  for (let positive = 0; positive < scores.length; positive += size) {
    for (let negative = 0; negative < scores.length; negative++) {
      const excess = scores[negative] - scores[positive] + MARGIN;
      if (negative % size === 0 || excess <= 0) continue;
      const isOwn = negative > positive && negative < positive + size;
      const weight = ((isOwn ? 1 : 0) + 1 / groups) / (2 * (size - 1));
      loss += weight * excess;
      slopes[negative] += weight;
      slopes[positive] -= weight;
    }
  }
  return { loss, slopes };
}

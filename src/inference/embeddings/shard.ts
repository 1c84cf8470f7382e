import type { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import { addressesOf } from '../../neural/heap.ts';
import type { Kernels } from '../../neural/kernels.ts';
import { addProduct, FLOAT_BYTES, matrixOf, transposed } from '../../neural/matrix.ts';
import type { Plan } from './plan.ts';
import { MOST_ANSWERS, type Queries } from './queries.ts';
import { drawRivals } from './rivals.ts';
import type { Workspace } from './workspace.ts';

/** What embeddings are trained on, and the table that is trained. */
export interface Material {
  readonly adjacency: Adjacency;
  readonly queries: Queries;
  readonly plan: Plan;
  /** [(entities + steps) × width] */
  readonly table: Float32Array;
  /** See `rivalChances`. */
  readonly chances: Float64Array;
}

/**
 * Takes the gradient of the loss over a few queries, for the rows of the table that they touch. A fact's loss
 * is the softmax cross-entropy of its target among all entities, estimated from one draw of rivals, plus the
 * N3 penalty, Σ|z|³ over its three vectors (Lacroix, Usunier and Obozinski).
 */
export class ShardGradient {
  private readonly kernels: Kernels;
  private readonly material: Material;
  private readonly space: Workspace;
  private readonly width: number;
  private readonly rowBytes: number;
  private readonly addresses: Record<keyof Workspace | 'table', number>;
  /** [rows]: each one's slot in the workspace, or −1. */
  private readonly slots: Int32Array;
  private slotCount = 0;
  private rivalCount = 0;
  /** The entities that count exactly for one query, drawn or not, and e^score for each. */
  private readonly named = new Int32Array(MOST_ANSWERS + 1);
  private readonly powers = new Float64Array(MOST_ANSWERS + 1);

  constructor(kernels: Kernels, material: Material, space: Workspace) {
    this.kernels = kernels;
    this.material = material;
    this.space = space;
    this.width = material.plan.width;
    this.rowBytes = this.width * FLOAT_BYTES;
    this.addresses = addressesOf({ ...space, table: material.table });
    this.slots = new Int32Array(material.table.length / this.width).fill(-1);
  }

  /** Leaves the gradient in the workspace. */
  compute(queries: Int32Array, random: Random): void {
    const { kernels, width, rowBytes, space, addresses, slots } = this;
    const { rivals } = this.material.plan;
    space.rows.fill(-1);
    this.rivalCount = drawRivals(this.material.chances, random, space.rows, space.logWeights);
    this.slotCount = this.rivalCount;
    for (let slot = 0; slot < this.rivalCount; slot++) {
      slots[space.rows[slot]] = slot;
      kernels.copy(addresses.rivals + slot * rowBytes, this.vector(space.rows[slot]), width);
    }

    kernels.clear(addresses.queries, queries.length * width);
    for (let index = 0; index < queries.length; index++) {
      const source = this.vector(this.material.queries.sources[queries[index]]);
      const step = this.vector(this.stepRow(queries[index]));
      kernels.addComplexProduct(addresses.queries + index * rowBytes, source, step, 1, width);
      kernels.copy(addresses.scores + index * rivals * FLOAT_BYTES, addresses.logWeights, rivals);
    }
    const asked = matrixOf(space.queries, queries.length, width);
    addProduct(kernels, space.scores, asked, transposed(matrixOf(space.rivals, rivals, width)), space.panel);
    for (let index = 0; index < queries.length; index++) this.addQuery(queries[index], index, random);

    for (let slot = 0; slot < this.slotCount; slot++) slots[space.rows[slot]] = -1;
  }

  /** `index` is the query's place in the batch. */
  private addQuery(query: number, index: number, random: Random): void {
    const { kernels, width, addresses, named, powers } = this;
    const { queries, plan } = this.material;
    const source = queries.sources[query];
    const step = this.stepRow(query);
    const answers = queries.firstEdges[query + 1] - queries.firstEdges[query];
    const asked = addresses.queries + index * this.rowBytes;
    const scores = addresses.scores + index * plan.rivals * FLOAT_BYTES;

    const namedCount = this.name(query, index);
    let shift = kernels.largest(scores, plan.rivals);
    for (let at = 0; at < namedCount; at++) {
      powers[at] = kernels.dot(asked, this.vector(named[at]), width);
      shift = Math.max(shift, powers[at]);
    }
    let total = kernels.exponentiate(scores, shift, plan.rivals);
    for (let at = 0; at < namedCount; at++) {
      powers[at] = Math.exp(powers[at] - shift);
      total += powers[at];
    }

    // The slope in an entity's score goes back to the two vectors of that dot product.
    const slopePerPower = answers / total;
    const { queryGradient, keptPlaces, zeros } = addresses;
    kernels.clear(queryGradient, width);
    for (let at = 0; at < namedCount; at++) {
      const slope = slopePerPower * powers[at] - (at < answers ? 1 : 0);
      kernels.addScaled(queryGradient, this.vector(named[at]), slope, width);
      kernels.addScaled(this.gradient(named[at]), asked, slope, width);
    }
    const grain = plan.grain / slopePerPower;
    const kept = kernels.thin(scores, keptPlaces, grain, grain * random.next(), plan.rivals);
    const slopes = this.space.scores;
    for (let at = index * plan.rivals, end = at + kept; at < end; at++) slopes[at] *= slopePerPower;
    kernels.addRows(queryGradient, zeros, addresses.rivals, keptPlaces, scores, kept, width);
    kernels.addRows(addresses.gradients, keptPlaces, asked, zeros, scores, kept, width);
    kernels.addComplexProduct(this.gradient(source), queryGradient, this.vector(step), -1, width);
    kernels.addComplexProduct(this.gradient(step), queryGradient, this.vector(source), -1, width);

    for (let at = 0; at < answers; at++) this.addPenalty(named[at], 1);
    this.addPenalty(source, answers);
    this.addPenalty(step, answers);
  }

  /**
   * Names the query's answers and then its source, which is often its own strongest rival, and takes them out of
   * the draw. Returns how many they are.
   */
  private name(query: number, index: number): number {
    const { named, slots } = this;
    const { adjacency, queries, plan } = this.material;
    const source = queries.sources[query];
    let count = 0;
    let isLoop = false;
    for (let edge = queries.firstEdges[query]; edge < queries.firstEdges[query + 1]; edge++) {
      named[count++] = adjacency.targets[edge];
      isLoop ||= adjacency.targets[edge] === source;
    }
    if (!isLoop) named[count++] = source;
    for (let at = 0; at < count; at++) {
      const slot = slots[named[at]];
      if (slot >= 0 && slot < this.rivalCount)
        this.space.scores[index * plan.rivals + slot] = Number.NEGATIVE_INFINITY;
    }
    return count;
  }

  private addPenalty(row: number, uses: number): void {
    const weight = this.material.plan.penalty * uses;
    this.kernels.addCubedNormGradient(this.gradient(row), this.vector(row), weight, this.width);
  }

  private stepRow(query: number): number {
    const { adjacency, queries } = this.material;
    return adjacency.entityCount + adjacency.steps[queries.firstEdges[query]];
  }

  private vector(row: number): number {
    return this.addresses.table + row * this.rowBytes;
  }

  /** The address of a row's gradient, which gets a slot when first asked for. */
  private gradient(row: number): number {
    const { space, slots } = this;
    if (slots[row] < 0) {
      space.rows[this.slotCount] = row;
      slots[row] = this.slotCount++;
    }
    return this.addresses.gradients + slots[row] * this.rowBytes;
  }
}

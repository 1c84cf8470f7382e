import type { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import type { Kernels } from '../../neural/kernels.ts';
import { addProduct, FLOAT_BYTES, matrixOf, rowAddress, transposed } from '../../neural/matrix.ts';
import type { Plan } from './plan.ts';
import type { Queries } from './queries.ts';
import { drawRivals } from './rivals.ts';
import type { Workspace } from './workspace.ts';

/**
 * Nearly all of a softmax lies on a few rivals. Slopes under this are rounded at random to it or to nothing,
 * which keeps the gradient unbiased and saves two of the three matrix products.
 */
const GRAIN = 1 / 64;

export interface Lesson {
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
  private readonly lesson: Lesson;
  private readonly space: Workspace;
  private readonly width: number;
  /** [rows] each: a row's slot in the workspace and its place among the rivals, or −1. */
  private readonly slots: Int32Array;
  private readonly places: Int32Array;
  private slotCount = 0;

  constructor(kernels: Kernels, lesson: Lesson, space: Workspace) {
    this.kernels = kernels;
    this.lesson = lesson;
    this.space = space;
    this.width = lesson.plan.width;
    this.slots = new Int32Array(lesson.table.length / this.width).fill(-1);
    this.places = this.slots.slice();
  }

  /** Leaves the gradient in the workspace. */
  compute(queries: Int32Array, random: Random): void {
    const { kernels, width, space, lesson, places } = this;
    const { rivalRows, logWeights } = space;
    this.slotCount = 0;
    space.rows.fill(-1);
    const drawn = drawRivals(lesson.chances, random, rivalRows, logWeights);
    for (let place = 0; place < drawn; place++) {
      places[rivalRows[place]] = place;
      kernels.copy(
        space.rivals.byteOffset + place * width * FLOAT_BYTES,
        this.vector(rivalRows[place]),
        width,
      );
    }

    const count = rivalRows.length;
    const asked = matrixOf(space.queries.fill(0), queries.length, width);
    for (const [index, query] of queries.entries()) {
      const [source, step] = this.rowsOf(query);
      kernels.addComplexProduct(rowAddress(asked, index), this.vector(source), this.vector(step), 1, width);
      space.scores.set(logWeights, index * count);
    }
    addProduct(kernels, space.scores, asked, transposed(matrixOf(space.rivals, count, width)), space.panel);
    for (const [index, query] of queries.entries()) {
      this.addQuery(
        query,
        rowAddress(asked, index),
        space.scores.subarray(index * count, (index + 1) * count),
        random,
      );
    }

    for (let place = 0; place < drawn; place++) places[rivalRows[place]] = -1;
    for (let slot = 0; slot < this.slotCount; slot++) this.slots[space.rows[slot]] = -1;
  }

  /** `asked` is the address of source ∘ step, and `scores` are the rivals'. */
  private addQuery(query: number, asked: number, scores: Float32Array, random: Random): void {
    const { kernels, width, space, lesson } = this;
    const { firstEdges } = lesson.queries;
    const [source, step] = this.rowsOf(query);
    const answers = [...lesson.adjacency.targets.subarray(firstEdges[query], firstEdges[query + 1])];
    // These count exactly, drawn or not. The source is often its own strongest rival.
    const named = answers.includes(source) ? answers : [...answers, source];
    for (const row of named) if (this.places[row] >= 0) scores[this.places[row]] = Number.NEGATIVE_INFINITY;
    const namedScores = named.map((row) => kernels.dot(asked, this.vector(row), width));
    const shift = Math.max(kernels.largest(scores.byteOffset, scores.length), ...namedScores);
    const powers = namedScores.map((score) => Math.exp(score - shift));
    const rivalsTotal = kernels.exponentiate(scores.byteOffset, shift, scores.length);
    const slopePerPower = answers.length / powers.reduce((sum, power) => sum + power, rivalsTotal);

    const askedGradient = space.queryGradient.fill(0).byteOffset;
    for (const [index, row] of named.entries()) {
      this.addSlope(row, asked, slopePerPower * powers[index] - (index < answers.length ? 1 : 0));
    }
    const { keptPlaces, rivalRows } = space;
    const grain = GRAIN / slopePerPower;
    const kept = kernels.thin(
      scores.byteOffset,
      keptPlaces.byteOffset,
      grain,
      grain * random.next(),
      scores.length,
    );
    for (let index = 0; index < kept; index++) {
      this.addSlope(rivalRows[keptPlaces[index]], asked, slopePerPower * scores[index]);
    }
    kernels.addComplexProduct(this.gradient(source), askedGradient, this.vector(step), -1, width);
    kernels.addComplexProduct(this.gradient(step), askedGradient, this.vector(source), -1, width);

    for (const answer of answers) this.addPenalty(answer, 1);
    this.addPenalty(source, answers.length);
    this.addPenalty(step, answers.length);
  }

  /** Sends the loss's slope in one entity's score back to the two vectors of that dot product. */
  private addSlope(entity: number, asked: number, slope: number): void {
    this.kernels.addScaled(this.space.queryGradient.byteOffset, this.vector(entity), slope, this.width);
    this.kernels.addScaled(this.gradient(entity), asked, slope, this.width);
  }

  private addPenalty(row: number, uses: number): void {
    const weight = this.lesson.plan.penalty * uses;
    this.kernels.addCubedNormGradient(this.gradient(row), this.vector(row), weight, this.width);
  }

  private rowsOf(query: number): [source: number, step: number] {
    const { adjacency, queries } = this.lesson;
    return [queries.sources[query], adjacency.entityCount + adjacency.steps[queries.firstEdges[query]]];
  }

  private vector(row: number): number {
    return this.lesson.table.byteOffset + row * this.width * FLOAT_BYTES;
  }

  /** The address of a row's gradient, which gets a slot when first asked for. */
  private gradient(row: number): number {
    const { space, slots } = this;
    if (slots[row] < 0) {
      space.rows[this.slotCount] = row;
      slots[row] = this.slotCount++;
    }
    return space.gradients.byteOffset + slots[row] * this.width * FLOAT_BYTES;
  }
}

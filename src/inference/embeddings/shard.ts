import type { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import type { Kernels } from '../../neural/kernels.ts';
import { addProduct, FLOAT_BYTES, matrixOf, rowAddress, transposed } from '../../neural/matrix.ts';
import type { Plan } from './plan.ts';
import type { Queries } from './queries.ts';
import { drawRivals, type RivalPool } from './rivals.ts';
import type { Workspace } from './workspace.ts';

/** The weight of the N3 penalty, Σ|z|³ over the three vectors of each fact (Lacroix, Usunier and Obozinski). */
export const PENALTY = 0.02;
/** The weight of predicting a fact's step from its two ends (Chen, Minervini, Riedel and Stenetorp). */
export const STEP_PREDICTION = 0.25;
/**
 * Nearly all of a softmax lies on a few rivals. Shares under this are rounded at random to it or to nothing,
 * which keeps the gradient unbiased and saves two of the three matrix products.
 */
const GRAIN = 1 / 64;

export interface Lesson {
  readonly adjacency: Adjacency;
  readonly queries: Queries;
  readonly plan: Plan;
  /** [rows × width] */
  readonly table: Float32Array;
  readonly entityPool: RivalPool;
  readonly stepPool: RivalPool;
}

/** The vector of row `left` times that of row `right`, or its conjugate, should single out the answers. */
interface Question {
  readonly left: number;
  readonly right: number;
  readonly sign: 1 | -1;
  /** Rows that are scored whether or not they were drawn. The first `answerCount` are the answers. */
  readonly named: number[];
  readonly answerCount: number;
  readonly weight: number;
}

/** Takes the gradient of the loss over a few queries, for the rows of the table that they touch. */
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
    const { adjacency, plan, entityPool, stepPool } = this.lesson;
    const { sources, firstEdges } = this.lesson.queries;
    const forTargets: Question[] = [];
    const forSteps: Question[] = [];
    this.slotCount = 0;
    this.space.rows.fill(-1);
    for (const query of queries) {
      const source = sources[query];
      const step = adjacency.entityCount + adjacency.steps[firstEdges[query]];
      const named: number[] = [];
      for (let edge = firstEdges[query]; edge < firstEdges[query + 1]; edge++)
        named.push(adjacency.targets[edge]);
      const answerCount = named.length;
      for (const target of named) this.addPenalty(target, 1);
      this.addPenalty(source, answerCount);
      this.addPenalty(step, answerCount);
      // (source ∘ step) · target = (target ∘ conjugate(source)) · step. One target stands for them all.
      const target = named[random.below(answerCount)];
      const weight = STEP_PREDICTION * answerCount;
      forSteps.push({ left: target, right: source, sign: -1, named: [step], answerCount: 1, weight });
      // The source itself is often the strongest rival, and would seldom be drawn.
      if (!named.includes(source)) named.push(source);
      forTargets.push({ left: source, right: step, sign: 1, named, answerCount, weight: 1 });
    }
    this.addCrossEntropy(forTargets, entityPool, plan.entityRivals, random);
    this.addCrossEntropy(forSteps, stepPool, plan.stepRivals, random);
    for (let slot = 0; slot < this.slotCount; slot++) this.slots[this.space.rows[slot]] = -1;
  }

  /** Softmax cross-entropy over all rows of the pool, estimated from one draw of rivals. */
  private addCrossEntropy(questions: Question[], pool: RivalPool, count: number, random: Random): void {
    const { kernels, width, space, lesson } = this;
    const rows = space.rivalRows.subarray(0, count);
    const logWeights = space.logWeights.subarray(0, count);
    const drawn = drawRivals(pool, random, rows, logWeights);
    for (let place = 0; place < drawn; place++) {
      this.places[rows[place]] = place;
      space.rivals.set(lesson.table.subarray(rows[place] * width, (rows[place] + 1) * width), place * width);
    }
    const queries = matrixOf(space.queries.fill(0), questions.length, width);
    for (const [index, { left, right, sign }] of questions.entries()) {
      kernels.addComplexProduct(
        rowAddress(queries, index),
        this.vector(left),
        this.vector(right),
        sign,
        width,
      );
      space.scores.set(logWeights, index * count);
    }
    addProduct(kernels, space.scores, queries, transposed(matrixOf(space.rivals, count, width)), space.panel);
    for (const [index, question] of questions.entries()) {
      const scores = space.scores.subarray(index * count, (index + 1) * count);
      this.addQuestion(question, rowAddress(queries, index), scores, random);
    }
    for (let place = 0; place < drawn; place++) this.places[rows[place]] = -1;
  }

  private addQuestion(question: Question, query: number, scores: Float32Array, random: Random): void {
    const { kernels, width, space, places } = this;
    const { left, right, sign, named, answerCount, weight } = question;
    for (const row of named) if (places[row] >= 0) scores[places[row]] = Number.NEGATIVE_INFINITY;
    const namedScores = named.map((row) => kernels.dot(query, this.vector(row), width));
    const shift = Math.max(kernels.largest(scores.byteOffset, scores.length), ...namedScores);
    const powers = namedScores.map((score) => Math.exp(score - shift));
    const rivalsTotal = kernels.exponentiate(scores.byteOffset, shift, scores.length);
    const total = powers.reduce((sum, power) => sum + power, rivalsTotal);

    const queryGradient = space.queryGradient.fill(0).byteOffset;
    const addSlope = (row: number, slope: number): void => {
      kernels.addScaled(queryGradient, this.vector(row), weight * slope, width);
      kernels.addScaled(this.gradient(row), query, weight * slope, width);
    };
    for (const [index, row] of named.entries()) {
      addSlope(row, (answerCount * powers[index]) / total - (index < answerCount ? 1 : 0));
    }
    const grain = (GRAIN * total) / answerCount;
    const { keptPlaces, rivalRows } = space;
    const kept = kernels.thin(
      scores.byteOffset,
      keptPlaces.byteOffset,
      grain,
      grain * random.next(),
      scores.length,
    );
    for (let index = 0; index < kept; index++) {
      addSlope(rivalRows[keptPlaces[index]], (answerCount * scores[index]) / total);
    }

    kernels.addComplexProduct(
      this.gradient(left),
      queryGradient,
      this.vector(right),
      sign === 1 ? -1 : 1,
      width,
    );
    const [first, second] =
      sign === 1 ? [queryGradient, this.vector(left)] : [this.vector(left), queryGradient];
    kernels.addComplexProduct(this.gradient(right), first, second, -1, width);
  }

  private addPenalty(row: number, uses: number): void {
    this.kernels.addCubedNormGradient(this.gradient(row), this.vector(row), PENALTY * uses, this.width);
  }

  private vector(row: number): number {
    return this.lesson.table.byteOffset + row * this.width * FLOAT_BYTES;
  }

  /** The address of a row's gradient, which gets a zeroed slot when first asked for. */
  private gradient(row: number): number {
    const { space, slots, width } = this;
    if (slots[row] < 0) {
      space.gradients.fill(0, this.slotCount * width, (this.slotCount + 1) * width);
      space.rows[this.slotCount] = row;
      slots[row] = this.slotCount++;
    }
    return space.gradients.byteOffset + slots[row] * width * FLOAT_BYTES;
  }
}

import type { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import type { Kernels } from '../../neural/kernels.ts';
import { addProduct, FLOAT_BYTES, matrixOf, rowAddress, transposed } from '../../neural/matrix.ts';
import type { Plan } from './plan.ts';
import type { Queries } from './queries.ts';
import { drawRivals, type RivalPool } from './rivals.ts';
import type { Workspace } from './workspace.ts';

/** The weight of the N3 penalty, Σ|z|³ over the three vectors of each fact (Lacroix, Usunier and Obozinski). */
export const PENALTY = 0.03;
/** The weight of predicting a fact's step from its two ends (Chen, Minervini, Riedel and Stenetorp). */
export const STEP_PREDICTION = 0.25;

export interface Lesson {
  readonly adjacency: Adjacency;
  readonly queries: Queries;
  readonly plan: Plan;
  /** [rows × width] */
  readonly table: Float32Array;
  readonly entityPool: RivalPool;
  readonly stepPool: RivalPool;
}

/** The vector of row `left` times that of row `right`, or its conjugate, should single out the rows `answers`. */
interface Question {
  readonly left: number;
  readonly right: number;
  readonly sign: 1 | -1;
  readonly answers: ArrayLike<number>;
  readonly weight: number;
}

/** A run of slots that holds one draw of rivals. */
interface Draw {
  readonly firstSlot: number;
  readonly count: number;
  readonly pool: RivalPool;
}

/** Takes the gradient of the loss over a few queries, for the rows of the table that they touch. */
export class ShardGradient {
  private readonly kernels: Kernels;
  private readonly lesson: Lesson;
  private readonly width: number;
  /** [rows]: each row's slot in the current workspace, or −1. */
  private readonly slots: Int32Array;
  private slotCount = 0;

  constructor(kernels: Kernels, lesson: Lesson) {
    this.kernels = kernels;
    this.lesson = lesson;
    this.width = lesson.plan.width;
    this.slots = new Int32Array(lesson.table.length / this.width).fill(-1);
  }

  /** Leaves the gradient in `space`. */
  compute(space: Workspace, queries: Int32Array, random: Random): void {
    const { adjacency, plan, entityPool, stepPool } = this.lesson;
    const { sources, firstEdges } = this.lesson.queries;
    const forTargets: Question[] = [];
    const forSteps: Question[] = [];
    for (const query of queries) {
      const source = sources[query];
      const step = adjacency.entityCount + adjacency.steps[firstEdges[query]];
      const answers = adjacency.targets.subarray(firstEdges[query], firstEdges[query + 1]);
      forTargets.push({ left: source, right: step, sign: 1, answers, weight: 1 });
      // (source ∘ step) · target = (target ∘ conjugate(source)) · step. One target stands for them all.
      const target = answers[random.below(answers.length)];
      const weight = STEP_PREDICTION * answers.length;
      forSteps.push({ left: target, right: source, sign: -1, answers: [step], weight });
    }

    this.slotCount = plan.entityRivals + plan.stepRivals;
    space.rows.fill(-1);
    space.gradients.fill(0, 0, this.slotCount * this.width);
    const stepDraw = { firstSlot: plan.entityRivals, count: plan.stepRivals, pool: stepPool };
    this.addCrossEntropy(
      space,
      forTargets,
      { firstSlot: 0, count: plan.entityRivals, pool: entityPool },
      random,
    );
    this.addCrossEntropy(space, forSteps, stepDraw, random);
    for (const { left, right, answers } of forTargets) {
      this.addPenalty(space, left, answers.length);
      this.addPenalty(space, right, answers.length);
      for (let index = 0; index < answers.length; index++) this.addPenalty(space, answers[index], 1);
    }
    for (const row of space.rows) if (row >= 0) this.slots[row] = -1;
  }

  /** Softmax cross-entropy, with the answers counted exactly and all other rows estimated from the rivals. */
  private addCrossEntropy(space: Workspace, questions: Question[], draw: Draw, random: Random): void {
    const { kernels, width } = this;
    const queries = matrixOf(space.queries.fill(0), questions.length, width);
    const queryGradients = matrixOf(space.queryGradients.fill(0), questions.length, width);
    const rivals = matrixOf(space.rivals, draw.count, width);
    const scores = matrixOf(space.scores, questions.length, draw.count);

    this.gatherRivals(space, draw, random);
    const logWeights = space.logWeights.subarray(0, draw.count);
    for (const [index, { left, right, sign }] of questions.entries()) {
      kernels.addComplexProduct(
        rowAddress(queries, index),
        this.vector(left),
        this.vector(right),
        sign,
        width,
      );
      space.scores.set(logWeights, index * draw.count);
    }
    addProduct(kernels, space.scores, queries, transposed(rivals), space.panel);

    for (const [index, question] of questions.entries()) {
      const query = rowAddress(queries, index);
      const row = space.scores.subarray(index * draw.count, (index + 1) * draw.count);
      for (const [place, slope] of this.toSlopes(row, query, question, draw).entries()) {
        const answer = question.answers[place];
        kernels.addScaled(rowAddress(queryGradients, index), this.vector(answer), slope, width);
        kernels.addScaled(this.gradient(space, answer), query, slope, width);
      }
    }
    addProduct(kernels, space.queryGradients, scores, rivals, space.panel);
    addProduct(
      kernels,
      space.gradients.subarray(draw.firstSlot * width),
      transposed(scores),
      queries,
      space.panel,
    );

    for (const [index, { left, right, sign }] of questions.entries()) {
      const slopes = rowAddress(queryGradients, index);
      const [leftGradient, rightGradient] = [this.gradient(space, left), this.gradient(space, right)];
      kernels.addComplexProduct(leftGradient, slopes, this.vector(right), sign === 1 ? -1 : 1, width);
      if (sign === 1) kernels.addComplexProduct(rightGradient, slopes, this.vector(left), -1, width);
      else kernels.addComplexProduct(rightGradient, this.vector(left), slopes, -1, width);
    }
  }

  private gatherRivals(space: Workspace, { firstSlot, count, pool }: Draw, random: Random): void {
    const { width, lesson } = this;
    const rows = space.rows.subarray(firstSlot, firstSlot + count);
    drawRivals(pool, random, rows, space.logWeights);
    for (let place = 0; place < count && rows[place] >= 0; place++) {
      this.slots[rows[place]] = firstSlot + place;
      space.rivals.set(lesson.table.subarray(rows[place] * width, (rows[place] + 1) * width), place * width);
    }
  }

  /** Replaces the rivals' scores by the loss's slopes in them, and returns its slopes in the answers' scores. */
  private toSlopes(scores: Float32Array, query: number, { answers, weight }: Question, draw: Draw): number[] {
    const { kernels } = this;
    const answerScores: number[] = [];
    for (let index = 0; index < answers.length; index++) {
      answerScores.push(kernels.dot(query, this.vector(answers[index]), this.width));
      const place = this.slots[answers[index]] - draw.firstSlot;
      if (place >= 0 && place < draw.count) scores[place] = Number.NEGATIVE_INFINITY;
    }
    const shift = Math.max(kernels.largest(scores.byteOffset, draw.count), ...answerScores);
    const powers = answerScores.map((score) => Math.exp(score - shift));
    const rivalsTotal = kernels.exponentiate(scores.byteOffset, shift, draw.count);
    const factor = (weight * answers.length) / powers.reduce((sum, power) => sum + power, rivalsTotal);
    kernels.scale(scores.byteOffset, factor, draw.count);
    return powers.map((power) => factor * power - weight);
  }

  private addPenalty(space: Workspace, row: number, uses: number): void {
    this.kernels.addCubedNormGradient(
      this.gradient(space, row),
      this.vector(row),
      PENALTY * uses,
      this.width,
    );
  }

  private vector(row: number): number {
    return this.lesson.table.byteOffset + row * this.width * FLOAT_BYTES;
  }

  /** The address of a row's gradient, which gets a zeroed slot when first asked for. */
  private gradient(space: Workspace, row: number): number {
    if (this.slots[row] < 0) {
      space.gradients.fill(0, this.slotCount * this.width, (this.slotCount + 1) * this.width);
      space.rows[this.slotCount] = row;
      this.slots[row] = this.slotCount++;
    }
    return space.gradients.byteOffset + this.slots[row] * this.width * FLOAT_BYTES;
  }
}

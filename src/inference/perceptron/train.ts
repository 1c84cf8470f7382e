import { breathe } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { Adam } from '../../neural/adam.ts';
import { fitScales, inputWidth, type Rows } from './inputs.ts';
import { Layers, type Perceptron, type Shape } from './perceptron.ts';

/** The rows of one query, and the loss on their scores. */
export interface Exercise extends Rows {
  readonly step: number;
  /** Chooses the rows for one pass. */
  choose(random: Random): number[];
  /** Given the scores of the rows last chosen, writes the loss's slope in each. */
  slopes(scores: Float32Array, out: Float32Array): void;
}

export interface Training extends Omit<Shape, 'scales'> {
  readonly epochs: number;
  readonly seed: number;
  /** Told the share of the batches that is done. It answers with the share to go on from, which may be later. */
  readonly pace: (done: number) => number;
}

const BATCH = 32;
/** It falls evenly to nothing. */
const LEARNING_RATE = 0.006;
const WEIGHT_DECAY = 1.5;
/** The chances that a query is shown without one column, without its step, and with the sure columns alone. */
const DROPOUT = { column: 0.1, step: 0.3, unsure: 0.2 };
const WARM_UP_BATCHES = 30;

export async function trainPerceptron(
  exercises: readonly Exercise[],
  training: Training,
): Promise<Perceptron> {
  const { hidden, stepCount, sureColumns, epochs } = training;
  const random = new Random(training.seed);
  const shape: Shape = { scales: fitScales(exercises, random), hidden, stepCount, sureColumns };
  const layers = new Layers(shape);
  const { heap, weights } = layers;
  const inputs = inputWidth(shape.scales);
  for (let at = 0; at < (inputs + 1) * hidden; at++)
    weights[at] = (0.5 * random.normal()) / Math.sqrt(inputs);
  const adam = new Adam(heap, weights, WEIGHT_DECAY);
  const batches = Math.ceil((epochs * exercises.length) / BATCH);
  const order = [...exercises];

  for (let batch = 0, done = 0, next = order.length; done < 1; done = training.pace(++batch / batches)) {
    if (next >= order.length) {
      random.shuffle(order);
      next = 0;
    }
    const some = order.slice(next, next + BATCH);
    next += BATCH;
    const rate = LEARNING_RATE * Math.min((batch + 1) / WARM_UP_BATCHES, 1 - done);
    heap.borrow(() => adam.step(gradientOn(some, layers, shape, random), rate));
    await breathe();
  }
  return { ...shape, weights: weights.slice() };
}

function gradientOn(
  exercises: readonly Exercise[],
  layers: Layers,
  { stepCount, sureColumns }: Shape,
  random: Random,
): Float32Array {
  const { heap, writer } = layers;
  const chosen = exercises.map((exercise) => exercise.choose(random));
  const starts = [0];
  for (const [place, rows] of chosen.entries()) starts.push(starts[place] + rows.length);
  const batch = layers.emptyBatch(starts[chosen.length]);
  for (const [place, exercise] of exercises.entries()) {
    const rows = chosen[place];
    const start = starts[place];
    for (let at = 0; at < rows.length; at++) writer.copy(exercise, rows[at], batch.inputs, start + at);
    const columns = random.next() < DROPOUT.unsure ? sureColumns : exercise.width;
    writer.show(columns);
    // Dropout takes a column from all of a query's rows at once, so the differences between them stay true.
    for (let column = 0; column < columns; column++) if (random.next() < DROPOUT.column) writer.hide(column);
    writer.scale(batch.inputs, start, rows.length);
    batch.steps.fill(random.next() < DROPOUT.step ? stepCount : exercise.step, start, start + rows.length);
  }
  layers.forward(batch);
  const slopes = heap.floats(batch.scores.length);
  for (const [place, exercise] of exercises.entries()) {
    const [start, end] = [starts[place], starts[place + 1]];
    exercise.slopes(batch.scores.subarray(start, end), slopes.subarray(start, end));
  }
  const gradient = heap.floats(layers.weights.length);
  layers.backward(batch, slopes, gradient);
  return gradient;
}

import type { Random } from '../../src/core/random.ts';
import type { SenseKernel } from '../../src/diversity/senses/kernel.ts';
import { EVIDENCE, UNITS } from '../../src/diversity/senses/layout.ts';
import type { Judge } from '../../src/diversity/senses/sense-model.ts';
import type { Example } from './examples.ts';

export interface Case extends Example {
  /** [senses × EVIDENCE] */
  readonly rows: Float32Array;
}

const EPOCHS = 6;
const LEARNING_RATE = 0.02;

export function judgeCase(kernel: SenseKernel, { rows }: Case): number[] {
  kernel.rows.set(rows);
  return kernel.judge(rows.length / EVIDENCE);
}

/** Moves the score of one sense of the case just judged, by gradient ascent. */
function nudge({ rows, activations, hidden, output }: SenseKernel, rank: number, step: number): void {
  for (let unit = 0; unit < UNITS; unit++) {
    const activation = activations[rank * UNITS + unit];
    if (activation === 0) continue;
    const passed = step * output[unit];
    for (let column = 0; column < EVIDENCE; column++)
      hidden[unit * EVIDENCE + column] += passed * rows[rank * EVIDENCE + column];
    output[unit] += step * activation;
  }
}

/** Minimises the cross-entropy of the right senses. The kernel is left with the result. */
export function fitJudge(kernel: SenseKernel, cases: readonly Case[], random: Random): Judge {
  for (const weights of [kernel.hidden, kernel.output])
    weights.set(weights.map(() => (random.next() - 0.5) / 2));
  kernel.output[0] = 1;
  const schedule = Array.from({ length: EPOCHS }, () => random.shuffle([...cases])).flat();
  schedule.forEach((example, done) => {
    const rate = LEARNING_RATE * (1 - done / schedule.length) * example.weight;
    judgeCase(kernel, example).forEach((probability, rank) => {
      nudge(kernel, rank, rate * (Number(rank === example.rank) - probability));
    });
  });
  return { hidden: kernel.hidden.slice(), output: kernel.output.slice() };
}

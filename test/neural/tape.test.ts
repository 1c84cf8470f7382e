import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { Heap } from '../../src/neural/heap.ts';
import { BASES, Tape, type Tensor } from '../../src/neural/tape.ts';
import { expectGradient } from './finite-differences.ts';

const heap = new Heap();
const random = new Random(1);

function tensor(rows: number, columns: number) {
  const values = heap.floatsFrom(Array.from({ length: rows * columns }, () => random.normal() / 2));
  return { rows, columns, values, gradient: heap.floats(values.length) };
}

// Five nodes and three steps, with a repeated edge and a node that nothing reaches.
const edges = heap.integersFrom([0, 1, 0, 1, 0, 1, 2, 1, 2, 3, 2, 0, 3, 2, 0, 4, 3, 1]);
const mixture = {
  rows: 3,
  to: heap.integersFrom([0, 0, 2, 2]),
  from: heap.integersFrom([1, 3, 3, 4]),
  weights: heap.floatsFrom([0.5, 0.5, 1, -2]),
};

const OPERATIONS: Record<string, [Tensor[], (tape: Tape, inputs: Tensor[]) => Tensor]> = {
  product: [[tensor(5, 8), tensor(8, 16)], (tape, [left, right]) => tape.product(left, right)],
  sum: [[tensor(3, 8), tensor(3, 8)], (tape, [one, other]) => tape.sum(one, other, one)],
  relu: [[tensor(3, 8)], (tape, [input]) => tape.relu(input)],
  mixRows: [[tensor(5, 8)], (tape, [input]) => tape.mixRows(mixture, input)],
  weigh: [
    [tensor(2, 8), tensor(3, 8), tensor(3, 8)],
    (tape, [weights, ...parts]) => tape.weigh(parts, weights),
  ],
  attend: [
    [tensor(5, 8), tensor(5, 8), tensor(3, 8), tensor(1, 8)],
    (tape, [bySource, byTarget, byStep, weights]) => tape.attend(edges, bySource, byTarget, byStep, weights),
  ],
  sendMessages: [
    [tensor(5, BASES * 8), tensor(3, BASES), tensor(6, 1)],
    (tape, [projected, mixtures, attention]) => tape.sendMessages(edges, projected, mixtures, attention),
  ],
};

describe('the tape', () => {
  it('has a gradient test for each operation', () => {
    const others = ['constructor', 'backward', 'result', 'gradientOf', 'gradientAddresses'];
    const operations = Object.getOwnPropertyNames(Tape.prototype).filter((name) => !others.includes(name));
    expect(operations.sort()).toEqual(Object.keys(OPERATIONS).sort());
  });

  it.each(Object.keys(OPERATIONS))('gives the gradient of %s that finite differences give', (name) => {
    const [inputs, operation] = OPERATIONS[name];
    const tape = new Tape(heap);
    const output = operation(tape, inputs);
    const slopes = output.values.map(() => random.normal());
    tape.backward(output, slopes);
    const loss = () =>
      heap.borrow(() =>
        operation(new Tape(heap), inputs).values.reduce(
          (sum, value, index) => sum + value * slopes[index],
          0,
        ),
      );
    for (const { values, gradient = [] } of inputs) {
      expect(Array.from(gradient).some((slope) => slope !== 0)).toBe(true);
      expectGradient(values, gradient, loss);
    }
  });

  it('keeps no gradient where nothing is learned', () => {
    const constant = { ...tensor(2, 8), gradient: undefined };
    expect(new Tape(heap).relu(constant).gradient).toBeUndefined();
  });
});

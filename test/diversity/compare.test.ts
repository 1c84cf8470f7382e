import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { compareGroups } from '../../src/diversity/compare.ts';

const observed = (group, values, units = []) =>
  values.map((value, index) => ({ group, value, length: index, unit: units[index] }));
const width = ([low, high]) => high - low;

// Student's sleep data: ten patients under two drugs.
const first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];

test('agrees with the published statistics of the sleep data', () => {
  const [a, b] = compareGroups([...observed('a', first), ...observed('b', second)]);
  expect(a.mean).toBeCloseTo(0.75);
  expect(a.standardDeviation).toBeCloseTo(1.789, 3);
  expect([b.lowerQuartile, b.median, b.upperQuartile].map((value) => value.toFixed(3))).toEqual([
    '0.875',
    '1.750',
    '4.150',
  ]);
  expect(b.effectSize).toBeCloseTo(0.797, 3);
  expect(a.effectSize).toBeNull();
});

test('units in both groups keep their pairing, which shows the drug’s effect', () => {
  const patients = [...'abcdefghij'];
  const unpaired = compareGroups([...observed('a', first), ...observed('b', second)])[1];
  const paired = compareGroups([...observed('a', first, patients), ...observed('b', second, patients)])[1];
  expect(paired.differenceInterval[0]).toBeGreaterThan(0.7);
  expect(width(paired.differenceInterval)).toBeLessThan(0.6 * width(unpaired.differenceInterval));
});

test('repeating each participant’s text does not narrow the interval', () => {
  const once = observed('a', first, [...'abcdefghij']);
  const [single] = compareGroups(once);
  const [repeated] = compareGroups(Array(9).fill(once).flat());
  expect(repeated).toMatchObject({ count: 90, units: 10 });
  expect(width(repeated.interval)).toBeCloseTo(width(single.interval), 9);
});

test.each([400, 20_000])('the interval of %i normal values is 1.96 standard errors each way', (count) => {
  const random = new Random(count);
  const [group] = compareGroups(
    observed(
      'a',
      Array.from({ length: count }, () => random.normal()),
    ),
  );
  expect(width(group.interval) / ((2 * 1.96) / Math.sqrt(count))).toBeCloseTo(1, 0.7);
});

test('Cliff’s delta is the balance over all pairs', () => {
  const values = fc.array(fc.nat(5), { minLength: 1 });
  fc.assert(
    fc.property(values, values, (a, b) => {
      const signs = b.flatMap((value) => a.map((other) => Math.sign(value - other)));
      const [, group] = compareGroups([...observed('a', a), ...observed('b', b)]);
      expect(group.cliffsDelta).toBeCloseTo(signs.reduce((sum, sign) => sum + sign) / signs.length, 12);
    }),
    { numRuns: 30 },
  );
});

test('the correlation with length is by rank, with ties shared', () => {
  expect(compareGroups(observed('a', [1, 10, 100, 1000]))[0].lengthCorrelation).toBeCloseTo(1);
  expect(compareGroups(observed('a', [5, 6, 7, 8, 7]))[0].lengthCorrelation).toBeCloseTo(0.8208, 4);
});

test('a group without scores is listed, with nulls', () => {
  const [, empty] = compareGroups([...observed('a', first), ...observed('b', [null])]);
  expect(empty).toMatchObject({
    count: 0,
    unscored: 1,
    mean: null,
    interval: null,
    median: null,
    effectSize: null,
  });
});

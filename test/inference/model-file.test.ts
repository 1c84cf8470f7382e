import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packArchive, unpackArchive } from '../../src/core/archive.ts';
import { InputError, loadModel, predict, saveModel, similar, UsageError } from '../../src/index.ts';
import { unpackModel } from '../../src/inference/model/pack.ts';
import { file } from '../sandbox.ts';

/** Learned from couples('', 50, 1) by the first release. Every later one has to read it alike. */
const bytes = readFileSync(new URL('couples-v1.model', import.meta.url));

test('a version 1 model opens and predicts as it did', () => {
  const rows = predict(unpackModel(bytes), { subject: 'a0', relation: 'lives_in', object: '?' }, { top: 3 });
  expect(
    rows.map(({ object, probability }) => `${object} ${probability.toPrecision(3)}`),
  ).toMatchInlineSnapshot(`
    [
      "town3 0.380",
      "town1 0.00177",
      "town6 0.000463",
    ]
  `);
});

test('saving and loading keep every byte', async () => {
  const path = file('copy.model', '');
  await saveModel(unpackModel(bytes), path);
  await saveModel(await loadModel(path), path);
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('any changed byte or cut end is refused with a message', () => {
  const place = fc.nat(bytes.length - 1);
  fc.assert(
    fc.property(place, fc.integer({ min: 1, max: 255 }), place, (at, flip, end) => {
      for (const damaged of [
        new Uint8Array(bytes).fill(bytes[at] ^ flip, at, at + 1),
        bytes.subarray(0, end),
      ]) {
        expect(() => unpackModel(damaged, 'm.model')).toThrow(/^m\.model: .*(damaged|not a semlens model)/);
      }
    }),
  );
});

test('a file with a right checksum and wrong contents is refused, or can be used', () => {
  const format = { kind: 'model', version: 1 };
  const values = [
    null,
    -1,
    0,
    3,
    0.5,
    2 ** 31 - 1,
    1e300,
    'x',
    [],
    {},
    new Int32Array(3),
    new Float32Array(8),
  ];
  fc.assert(
    fc.property(
      fc.array(fc.nat(), { minLength: 6, maxLength: 6 }),
      fc.nat(5),
      fc.constantFrom(...values),
      (turns, depth, value) => {
        const contents = unpackArchive(format, new Uint8Array(bytes));
        for (let part = contents, level = 0; ; level++) {
          const keys = Object.keys(part);
          const key = keys[turns[level] % keys.length];
          if (level < depth && typeof part[key] === 'object') part = part[key];
          else {
            part[key] = value;
            break;
          }
        }
        try {
          const model = unpackModel(packArchive(format, contents));
          predict(model, { subject: 'a0', relation: 'lives_in', object: '?' });
          similar(model, 'a0');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    ),
    { numRuns: 200 },
  );
});

test('saveModel wants a model, then a path', async () => {
  await expect(saveModel(unpackModel(bytes), undefined)).rejects.toThrow(UsageError);
  await expect(saveModel('m.model', unpackModel(bytes))).rejects.toThrow(UsageError);
});

test('a newer model, and a file that holds no model, are refused', async () => {
  expect(() => unpackModel(packArchive({ kind: 'model', version: 2 }, {}))).toThrow(/Upgrade semlens/);
  expect(() => unpackModel(packArchive({ kind: 'model', version: 1 }, {}))).toThrow(InputError);
  await expect(loadModel(file('facts.tsv', 'a\tb\tc\n'))).rejects.toThrow(/not a semlens model/);
});

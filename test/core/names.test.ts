import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Names } from '../../src/core/names.ts';

test('numbers names as a list of the distinct ones does, singly or in batches', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b', '\0', 'я', '\uD800', '\uFFFF'), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(fc.array(name, { maxLength: 60, size: 'max' })), name, (batches, other) => {
      const distinct = [...new Set(batches.flat())];
      const names = new Names();
      for (const [at, batch] of batches.entries()) {
        const ids = at % 3 === 2 ? batch.map((name) => names.add(name)) : [...names.addAll(batch)];
        expect(ids).toEqual(batch.map((name) => distinct.indexOf(name)));
        expect(ids.map((id) => names.name(id))).toEqual(batch);
      }
      expect(names.all).toEqual(distinct);
      expect(names.id(other)).toBe(distinct.indexOf(other));
    }),
  );
});

test('keeps a very long name whole', () => {
  const long = 'яa'.repeat(200_000);
  expect(new Names([long, `${long}a`, long]).all).toEqual([long, `${long}a`]);
});

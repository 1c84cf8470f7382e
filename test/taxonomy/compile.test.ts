import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileTaxonomy } from '../../src/taxonomy/compile.ts';
import { NOT_FOUND } from '../../src/taxonomy/string-index.ts';
import { wordKey } from '../../src/taxonomy/word-index.ts';
import { LEMMAS, naivePool, randomSenses } from './random-taxonomy.ts';

const term = (id, ...parents) => ({ id, forms: [id], parents });
const compile = (senses, more = {}) => compileTaxonomy({ name: 'test', kind: 'terms', senses, ...more });
const poolOf = (taxonomy, lemma) => taxonomy.pool(taxonomy.findWord(lemma));

test.each(['wordnet', 'terms'])('the pools of %s have the size that the definition gives', (kind) => {
  fc.assert(
    fc.property(randomSenses, (senses) => {
      const taxonomy = compile(senses, { kind });
      for (const lemma of LEMMAS) {
        const size = taxonomy.findWord(lemma) === NOT_FOUND ? undefined : poolOf(taxonomy, lemma).size;
        expect(size).toBe(naivePool(senses, kind, lemma)?.size);
      }
    }),
  );
});

test('a wordnet may give its own order of senses', () => {
  const senses = [
    { id: 'factory', forms: ['plant'], parents: [] },
    { id: 'flora', forms: ['plant'], parents: [] },
    { id: 'tree', forms: ['tree'], parents: ['flora'] },
  ];
  expect(poolOf(compile(senses, { kind: 'wordnet' }), 'plant').size).toBe(1);
  const words = [['Plant', ['elsewhere', 'flora']]];
  const ordered = compile(senses, { kind: 'wordnet', words });
  expect(poolOf(ordered, 'plant').size).toBe(2);
  expect(ordered.sensesOf(ordered.findWord('plant'))).toHaveLength(2);
});

test('a chain far deeper than the call stack is compiled', () => {
  const chain = Array.from({ length: 50_000 }, (_, depth) => term(`t${depth}`, `t${depth - 1}`));
  expect(poolOf(compile(chain), 't0').size).toBe(50_000);
});

test('a cycle is named, wherever it hangs', () => {
  const cycle = [{ ...term('a', 'b'), line: 4 }, term('b', 'c'), term('c', 'a')];
  expect(() => compile(cycle, { file: 'terms.csv' })).toThrow(
    'terms.csv:4: the hierarchy has a cycle: "a" is a "b" is a "c" is a "a".',
  );
  expect(() => compile([term('root'), term('a', 'root', 'b'), term('b', 'a')])).toThrow(
    '"a" is a "b" is a "a"',
  );
  expect(() => compile([term('a', 'a')])).toThrow('"a" is a "a"');
});

test('repeated ids and empty taxonomies are refused', () => {
  expect(() => compile([term('a'), term('a')])).toThrow('"a" is declared twice');
  expect(() => compile([])).toThrow('no nouns or terms');
});

test('the checksum tells apart taxonomies that score differently', () => {
  const checksum = (...senses) => compile(senses).packed.checksum;
  expect(checksum(term('a'), term('b', 'a'))).toBe(checksum(term('a'), term('b', 'a')));
  expect(checksum(term('a'), term('b', 'a'))).not.toBe(checksum(term('a'), term('b')));
});

test('keys do not depend on how a word was typed', () => {
  expect(wordKey(' Bull’s\u00a0 EYE ')).toBe("bull's_eye");
  expect(wordKey('ﬁre\u00adplace')).toBe('fireplace');
  expect(wordKey('İnsan')).toBe('insan');
  expect(wordKey('cafe\u0301')).toBe('café');
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ParseStates, START } from '../../src/language/parse-states.ts';
import { Parser } from '../../src/language/parser.ts';
import { NO_HEAD } from '../../src/language/sentence.ts';
import { TaggedSentence } from '../../src/language/tagged-sentence.ts';
import { projective, transitionsOf } from '../../tools/language/oracle.ts';
import { PROSE, tagger, tokens, weights } from './models.ts';

const parser = new Parser(tagger, weights('parser'));

function arcs(text: string) {
  const [{ words }] = parser.parse(text);
  return words.map(({ text, head, relation }) => `${relation}(${words[head]?.text ?? ''}, ${text})`);
}

describe('trees', () => {
  it.each([
    [
      'Dimitar lives in Ravda.',
      ['root(, lives)', 'nsubj(lives, Dimitar)', 'obl(lives, Ravda)', 'case(Ravda, in)'],
    ],
    [
      'The bridge was built by soldiers.',
      ['nsubj:pass(built, bridge)', 'aux:pass(built, was)', 'obl:agent(built, soldiers)'],
    ],
    ["Ann's brother is a nurse.", ['nmod:poss(brother, Ann)', 'nsubj(nurse, brother)', 'cop(nurse, is)']],
    [
      'The man who called gave up his job.',
      ['acl:relcl(man, called)', 'compound:prt(gave, up)', 'obj(gave, job)'],
    ],
    ['She bought apples and sold pears.', ['conj(bought, sold)', 'cc(sold, and)', 'obj(sold, pears)']],
  ])('of %s', (text, expected) => expect(arcs(text)).toEqual(expect.arrayContaining(expected)));

  it('have one root and no cycle, whatever the words', () => {
    const word = fc.constantFrom(...PROSE.split(/\s+/), '😀', '(', '47');
    const reachesRoot = (heads: number[], from: number, steps = heads.length): boolean =>
      from === NO_HEAD || (steps > 0 && reachesRoot(heads, heads[from], steps - 1));
    fc.assert(
      fc.property(fc.array(word, { maxLength: 40, size: 'max' }), (chosen) => {
        for (const { words } of parser.parse(chosen.join(' '))) {
          const heads = words.map(({ head }) => head);
          expect(heads.filter((head) => head === NO_HEAD)).toHaveLength(1);
          expect(words.every(({ head, relation }) => (head === NO_HEAD) === (relation === 'root'))).toBe(
            true,
          );
          expect(heads.every((_, index) => reachesRoot(heads, index))).toBe(true);
        }
      }),
    );
  });

  it.each(['dogs and ', 'a-'])('cover an endless sentence of %j', (unit) => {
    const text = unit.repeat(5000);
    expect([...parser.parse(text)].flatMap(({ words }) => words)).toHaveLength(tokens(text).length);
  });

  it('do not change when the tagger is used between sentences', () => {
    const text = `${PROSE}\n\n`.repeat(60);
    const interrupted = Array.from(parser.parse(text), (sentence) => tokens('Something else.') && sentence);
    expect(interrupted).toEqual([...parser.parse(text)]);
  });
});

it.each([
  ["She wasn't running, and they've hoped.", 'she be not run , and they have hope .'],
  ['The mice studied bigger boxes and stopped singing.', 'the mouse study big box and stop sing .'],
  ['Maria wrote that he tries and watches.', 'Maria write that he try and watch .'],
  ['They googled it and blogged.', 'they google it and blog .'],
])('lemmatises %s', (text, expected) => {
  expect([...parser.parse(text)][0].words.map(({ lemma }) => lemma).join(' ')).toBe(expected);
});

it('rebuilds any tree, once made projective, from the transitions that training derives', () => {
  const tree = fc.integer({ min: 1, max: 12 }).chain((length) => {
    const positions = Array.from({ length }, (_, index) => index + 1);
    return fc.tuple(
      fc.shuffledSubarray(positions, { minLength: length }),
      fc.array(fc.nat(), { minLength: length }),
    );
  });
  fc.assert(
    fc.property(tree, ([order, choices]) => {
      const heads = new Int32Array(order.length + 1);
      for (let rank = 1; rank < order.length; rank++) heads[order[rank]] = order[choices[rank] % rank];
      const expected = projective(heads);
      const states = new ParseStates(2 * order.length);
      const sentence = new TaggedSentence(order.length);
      const rebuilt = new Int32Array(heads.length);
      states.readHeads(
        transitionsOf(expected).reduce((state, action) => states.apply(sentence, state, action, 0), START),
        rebuilt,
      );
      expect(rebuilt).toEqual(expected);
    }),
  );
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { loadExtractor, UsageError } from '../../src/index.ts';

const extractor = await loadExtractor();
const spelled = (rows) => rows.map(({ subject, relation, object }) => `${subject}|${relation}|${object}`);
const facts = (text) => spelled(extractor.extract(text));

function cases(name) {
  return readFileSync(new URL(name, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' => '))
    .map(([text, expected]) => ({ text, expected: expected?.split('; ') ?? [], found: facts(text) }));
}

describe('labelled sentences', () => {
  const asserted = cases('asserted.txt');

  test('what is not asserted gives no fact', () => {
    expect(cases('unasserted.txt').filter(({ found }) => found.length > 0)).toEqual([]);
  });

  // The parser is statistical, so a few of these may go wrong, but hardly any may give a wrong fact.
  test('at least 95% of the texts give all their facts', () => {
    const short = asserted.filter(({ expected, found }) => expected.some((fact) => !found.includes(fact)));
    expect(short.length, JSON.stringify(short, null, 1)).toBeLessThan(0.05 * asserted.length);
  });

  test('at most 1% give a fact that is not labelled', () => {
    const wrong = asserted.filter(({ expected, found }) => found.some((fact) => !expected.includes(fact)));
    expect(wrong.length, JSON.stringify(wrong, null, 1)).toBeLessThan(0.01 * asserted.length);
  });
});

describe('with names that no one has seen', () => {
  const syllable = fc.constantFrom('bo', 'dra', 'ki', 'lu', 'mir', 'nev', 'ro', 'sta', 'tan', 'vel', 'zor');
  const name = fc
    .array(syllable, { minLength: 3, maxLength: 4 })
    .map((parts) => parts.join('').replace(/^./, (initial) => initial.toUpperCase()));
  const names = fc.uniqueArray(name, { minLength: 3, maxLength: 3 });
  const predicate = fc.constantFrom(
    ['lives in', 'lives_in'],
    ['works for', 'works_for'],
    ['is married to', 'married_to'],
    ['was born in', 'born_in'],
    ['owns', 'owns'],
    ['is the mayor of', 'mayor_of'],
  );

  test('a plain statement gives its fact', () => {
    fc.assert(
      fc.property(names, predicate, ([subject, object], [words, relation]) => {
        expect(facts(`${subject} ${words} ${object}.`)).toEqual([`${subject}|${relation}|${object}`]);
      }),
    );
  });

  test('the same statement, once reported, supposed or asked, gives none', () => {
    const frame = fc.constantFrom(
      'WHO says that WHAT.',
      'WHO claims WHAT.',
      'WHAT, WHO said.',
      'According to WHO, WHAT.',
      'If WHAT, WHO is happy.',
      'WHO doubts that WHAT.',
      'WHO asked whether WHAT.',
      'It is not true that WHAT.',
      'Perhaps WHAT.',
      'WHAT?',
    );
    fc.assert(
      fc.property(names, predicate, frame, ([subject, object, speaker], [words], text) => {
        expect(facts(text.replace('WHO', speaker).replace('WHAT', `${subject} ${words} ${object}`))).toEqual(
          [],
        );
      }),
      { numRuns: 400 },
    );
  });
});

test('each fact has its sentence, at offsets in UTF-16 units', () => {
  const text = '🌊 Hello!\r\n\r\nDimitar lives\r\nin Ravda.  He owns a\u00a0boat.';
  const rows = extractor.extract(text);
  expect(spelled(rows)).toEqual(['Dimitar|lives_in|Ravda', 'Dimitar|owns|boat']);
  expect(rows.map(({ sentence }) => sentence)).toEqual([
    'Dimitar lives\r\nin Ravda.',
    'He owns a\u00a0boat.',
  ]);
  for (const { start, end, sentence } of rows) expect(text.slice(start, end)).toBe(sentence);
});

test.each([
  ['Swans are birds. A swan has wings.', ['swan|type_of|bird', 'swan|has|wing']],
  ['Tigers hunt deer.', ['tiger|hunts|deer']],
  ['Aino sells lenses and old SUVs.', ['Aino|sells|lens', 'Aino|sells|old SUV']],
  ['Aino bought houses in Narva.', ['Aino|bought|house', 'Aino|bought_house_in|Narva']],
  ['Aino studies physics and wears glasses.', ['Aino|studies|physics', 'Aino|wears|glasses']],
  ['Aino has many friends and two boats.', ['Aino|has|many friends', 'Aino|has|two boats']],
  ["Aino's brothers lived there for years.", ["Aino's brothers|lived_for|years"]],
])('a plural is its singular, unless that says something else: %s', (text, expected) =>
  expect(facts(text)).toEqual(expected),
);

test('no pronoun reaches into an earlier document', () => {
  facts('Dimitar lives in Ravda.');
  expect(facts('He owns a boat.')).toEqual([]);
});

test('the product of two long lists is bounded', () => {
  const list = (prefix) =>
    Array.from({ length: 30 }, (_, index) => prefix + 'aeiou'[index % 5] + 'klmnrt'[index % 6]).join(' and ');
  for (const open of [false, true]) {
    const rows = extractor.extract(`${list('Dimit')} visited ${list('Ravd')}.`, { open });
    expect(rows.length).toBeLessThanOrEqual(LIMITS.clauseFacts);
  }
});

test('any run of words gives well-formed rows', () => {
  const word = fc.constantFrom(
    ...`Dimitar Ravda he her it they who which that whose is was has been not no and or but lives works married said wants
      to in of by van a the doctor husband boats 's , . ; ( ) " - ? 1990 respectively there Mr if`.split(
      /\s+/,
    ),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40, size: 'max' }), fc.boolean(), (words, open) => {
      const text = words.join(' ');
      for (const { subject, relation, object, confidence, start, end, sentence } of extractor.extract(text, {
        open,
      })) {
        expect([subject, relation, open || object].every(Boolean)).toBe(true);
        expect(confidence > 0 && confidence < 1).toBe(true);
        expect(text.slice(start, end)).toBe(sentence);
      }
    }),
    { numRuns: 600 },
  );
});

describe('aliases', () => {
  test('merge names and relations, along chains and in any letter case', async () => {
    const aliases = {
      mitko: 'Mitaka',
      Mitaka: 'Dimitar',
      'resides in': 'lives in',
      'the Big Apple': 'New York',
    };
    const merging = await loadExtractor({ aliases });
    expect(
      spelled(merging.extract('Mitko resides in the Big Apple. Mitka visited Mitko’s brother.')),
    ).toEqual(['Dimitar|lives_in|New York', "Mitka|visited|Dimitar's brother"]);
  });

  test('may not form a cycle', async () => {
    await expect(loadExtractor({ aliases: { a: 'b', b: 'c', c: 'a' } })).rejects.toThrow(/lead back/);
  });
});

test('types link each common noun to WordNet once, and leave names alone', async () => {
  const typing = await loadExtractor({ types: true });
  expect(spelled(typing.extract('Stoyan owns two boats. Radka owns a boat. Radka lives in Turkey.'))).toEqual(
    [
      'Stoyan|owns|two boats',
      'two boats|type_of|boat',
      'boat|type_of|vessel',
      'Radka|owns|boat',
      'Radka|lives_in|Turkey',
    ],
  );
});

test('wrong options are refused', async () => {
  expect(() => extractor.extract(undefined)).toThrow(UsageError);
  expect(() => extractor.extract('', { open: 'yes' })).toThrow(UsageError);
  for (const options of [{ types: 1 }, { aliases: 3 }, { aliases: { a: 1 } }, { aliases: new Map() }]) {
    await expect(loadExtractor(options)).rejects.toThrow(UsageError);
  }
});
